#include "model/MapStore.h"

#include "transport/Error.h"
#include "transport/Mapper.h"

namespace itk::lot
{
MapStore::MapStore(const Cohort &            cohort,
                   const FittedPreparation & fitted,
                   const MapOptions &        options,
                   Storage                   storage,
                   std::size_t               heldFields,
                   Notes &                   notes,
                   const Execution &         execution)
  : m_Preparation(fitted.preparation)
  , m_Options(options)
  , m_Storage(std::move(storage))
  , m_Names(cohort.size())
  , m_Scales(cohort.size())
  , m_Masses(0, 0)
{
  const auto voxels = static_cast<double>(CountVoxels(m_Preparation.grid.size));
  const auto rows = static_cast<double>(cohort.size());
  // What a run needs besides the rows: the program and the views, the solvers, Gram matrices, and the caller's fields.
  const double solves =
    static_cast<double>(execution.Within(m_Storage.memory, CountVoxels(m_Preparation.grid.size)).GetItemsAtOnce());
  const double needed = 1e8 + std::min(voxels, 4e4) * 3e3 + (solves + 0.5) * BytesPerSolvedVoxel * voxels +
                        32 * rows * rows +
                        4.0 * m_Preparation.grid.dimension * voxels * static_cast<double>(heldFields);
  if (needed > m_Storage.memory)
  {
    notes.push_back(
      Text("This needs about ",
           std::ceil(needed / 1e8) / 10,
           " GB even with the cohort on disk, which is over the memory budget; --spacing would lower that."));
  }
  m_Budget =
    std::make_shared<RowBudget>(std::max(m_Storage.memory - needed, m_Storage.memory / 50), m_Storage.makeScratchFile);
  m_Masses = MakeRows(cohort.size(), CountVoxels(m_Preparation.grid.size));

  std::vector<double> negativeShares(cohort.size());
  std::vector<double> outsideShares(cohort.size());
  Limit(execution).ForEachItem(cohort.size(), [&](std::size_t row, const Execution & threads) {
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

std::vector<double>
MapStore::GetTotals() const
{
  return ToStd(Vector::NullaryExpr(Count(m_Scales), [&](Index row) { return m_Scales[row].total; }));
}

Density
MapStore::GetMeanDensity(const Rows & rows, const Execution & execution) const
{
  Density mean = ToDensity({ m_Preparation.grid, Average(m_Masses, rows, execution) });
  mean.total = ToEigen(Select(GetTotals(), rows)).mean();
  return mean;
}

RowStore
MapStore::ComputeMaps(const Density & reference, const Rows & rows, const Execution & execution) const
{
  const MapCache * cache = m_Storage.cache.get();
  if (m_Storage.delegates)
  {
    execution.ForEach(rows.size(),
                      [&](std::size_t index) { cache->Request(reference, GetDensity(rows[index]), m_Options); });
    execution.Announce();
  }

  const Mapper mapper(reference, m_Options, execution);
  RowStore     maps = MakeRows(rows.size(), reference.grid.dimension * reference.mass.size());
  Limit(execution).ForEachItem(rows.size(), [&](std::size_t index, const Execution & threads) {
    const Density                     target = GetDensity(rows[index]);
    const std::string                 key = cache != nullptr ? MakeMapKey(reference, target, m_Options) : "";
    std::optional<std::vector<float>> field = cache != nullptr ? cache->Find(key) : std::nullopt;
    if (!field || field->size() != maps.GetLength())
    {
      field = Concerning(m_Names[rows[index]], [&] { return mapper.Map(target, threads).field; });
      if (cache != nullptr)
      {
        cache->Keep(key, *field);
      }
    }
    maps.Write(index, std::move(*field));
  });
  return maps;
}
} // namespace itk::lot
