#include "model/MapStore.h"

#include "transport/Error.h"
#include "transport/Mapper.h"

namespace itk::lot
{
MapStore::MapStore(const Cohort &      cohort,
                   const Preparation & preparation,
                   const MapOptions &  options,
                   const Execution &   execution)
  : m_Grid(preparation.grid)
  , m_Options(options)
  , m_Names(cohort.size())
  , m_Masses(cohort.size(), CountVoxels(m_Grid.size))
  , m_Scales(cohort.size())
{
  execution.ForEachItem(cohort.size(), [&](std::size_t row, const Execution & threads) {
    Density density = Prepare(preparation, cohort[row], threads);
    m_Names[row] = cohort[row].name;
    m_Scales[row] = { density.total, density.total * Peak(density) };
    m_Masses.Write(row, std::move(density.mass));
  });
}

Density
MapStore::GetMeanDensity(const Rows & rows, const Execution & execution) const
{
  Density mean = ToDensity({ m_Grid, Average(m_Masses, rows, execution) });
  mean.total = Vector::NullaryExpr(Count(rows), [&](Index row) { return m_Scales[rows[row]].total; }).mean();
  return mean;
}

RowStore
MapStore::ComputeMaps(const Density & reference, const Rows & rows, const Execution & execution) const
{
  const Mapper mapper(reference, m_Options, execution);
  RowStore     maps(rows.size(), reference.grid.dimension * reference.mass.size());
  execution.ForEachItem(rows.size(), [&](std::size_t index, const Execution & threads) {
    Concerning(m_Names[rows[index]], [&] { maps.Write(index, mapper.Map(GetDensity(rows[index]), threads).field); });
  });
  return maps;
}
} // namespace itk::lot
