#include "model/MapStore.h"

#include "transport/Error.h"
#include "transport/Mapper.h"

namespace itk::lot
{
MapStore::MapStore(const Cohort &            cohort,
                   const FittedPreparation & fitted,
                   const MapOptions &        options,
                   Notes &                   notes,
                   const Execution &         execution)
  : m_Preparation(fitted.preparation)
  , m_Options(options)
  , m_Names(cohort.size())
  , m_Masses(MakeRows(cohort.size(), CountVoxels(m_Preparation.grid.size)))
  , m_Scales(cohort.size())
{
  std::vector<double> negativeShares(cohort.size());
  std::vector<double> outsideShares(cohort.size());
  execution.ForEachItem(cohort.size(), [&](std::size_t row, const Execution & threads) {
    m_Names[row] = cohort[row].Where();
    PreparedScan prepared =
      Concerning(m_Names[row], [&] { return Prepare(m_Preparation, cohort[row], threads, fitted.motions[row]); });
    negativeShares[row] = prepared.negativeShare;
    outsideShares[row] = prepared.outsideShare;
    m_Scales[row] = { prepared.density.total, prepared.density.total * Peak(prepared.density) };
    m_Masses.Write(row, std::move(prepared.density.mass));
  });
  m_Preparation.mostOutside = ToEigen(outsideShares).maxCoeff();
  NoteLosses(cohort, negativeShares, outsideShares, notes);
}

Density
MapStore::GetMeanDensity(const Rows & rows, const Execution & execution) const
{
  Density mean = ToDensity({ m_Preparation.grid, Average(m_Masses, rows, execution) });
  mean.total = Vector::NullaryExpr(Count(rows), [&](Index row) { return m_Scales[rows[row]].total; }).mean();
  return mean;
}

RowStore
MapStore::ComputeMaps(const Density & reference, const Rows & rows, const Execution & execution) const
{
  const Mapper mapper(reference, m_Options, execution);
  RowStore     maps = MakeRows(rows.size(), reference.grid.dimension * reference.mass.size());
  execution.ForEachItem(rows.size(), [&](std::size_t index, const Execution & threads) {
    Concerning(m_Names[rows[index]], [&] { maps.Write(index, mapper.Map(GetDensity(rows[index]), threads).field); });
  });
  return maps;
}
} // namespace itk::lot
