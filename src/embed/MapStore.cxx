#include "embed/MapStore.h"

#include "base/Error.h"
#include "embed/Descriptors.h"

namespace itk::lot
{
namespace
{
/** What a run needs besides the cohort's images and maps. The first two figures were measured. */
double
EstimateWorkingBytes(std::size_t rows, std::size_t voxels, std::size_t solvesAtOnce, std::size_t heldImages)
{
  constexpr double programBytes = 1e8;
  constexpr double viewBytesPerBlock = 3e3;
  constexpr double gramMatrices = 4;
  // The template's own pyramid takes about half of what a solve does.
  const double solvers = static_cast<double>(solvesAtOnce) + 0.5;
  return programBytes + viewBytesPerBlock * static_cast<double>(std::min(voxels, MostBlocks)) +
         solvers * BytesPerSolvedVoxel * static_cast<double>(voxels) +
         gramMatrices * static_cast<double>(sizeof(double) * rows * rows) +
         static_cast<double>(sizeof(float) * voxels * heldImages);
}
} // namespace

MapStore::MapStore(const Cohort &            cohort,
                   const FittedPreparation & fitted,
                   Storage                   storage,
                   std::size_t               heldImages,
                   Notes &                   notes,
                   const Execution &         execution)
  : m_Preparation(fitted.preparation)
  , m_Placements(fitted.placements)
  , m_Storage(std::move(storage))
  , m_Names(cohort.size())
  , m_Scales(cohort.size())
  , m_Fingerprints(cohort.size())
  , m_Masses(0, 0)
{
  const std::size_t voxels = CountVoxels(m_Preparation.grid.size);
  const double      needed = EstimateWorkingBytes(
    cohort.size(), voxels, execution.Within(m_Storage.memory, voxels).GetItemsAtOnce(), heldImages);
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
      Concerning(m_Names[row], [&] { return Prepare(m_Preparation, cohort[row], threads, fitted.placements[row]); });
    negativeShares[row] = prepared.negativeShare;
    outsideShares[row] = prepared.outsideShare;
    m_Scales[row] = { prepared.density.total, prepared.density.total * Peak(prepared.density) };
    m_Fingerprints[row] = Fingerprint(prepared.density.mass) ^ std::hash<double>()(prepared.density.total);
    m_Masses.Write(row, std::move(prepared.density.mass));
  });
  m_Preparation.mostOutside = ToEigen(outsideShares).maxCoeff();
  NoteLosses(cohort, negativeShares, outsideShares, notes);
}

std::vector<double>
MapStore::GetTotals() const
{
  return ToStd(VectorXd::NullaryExpr(Count(m_Scales), [&](EigenIndex row) { return m_Scales[row].total; }));
}

Density
MapStore::GetMeanDensity(const Rows & rows, const Execution & execution) const
{
  Density mean = ToDensity({ m_Preparation.grid, Average(m_Masses, rows, execution) });
  mean.total = ToEigen(Select(GetTotals(), rows)).mean();
  return mean;
}

RowStore
MapStore::ComputeMaps(const TangentSpace & space, const Rows & rows, const Execution & execution) const
{
  const MapCache * cache = m_Storage.cache.get();
  if (m_Storage.delegates)
  {
    execution.ForEach(rows.size(), [&](std::size_t index) { cache->Request(space, GetDensity(rows[index])); });
    execution.Announce();
  }

  const TangentSpace::Logarithm logarithm(space, execution);
  RowStore                      maps = MakeRows(rows.size(), space.GetLength());
  Limit(execution).ForEachItem(rows.size(), [&](std::size_t index, const Execution & threads) {
    const Density                     target = GetDensity(rows[index]);
    const std::string                 key = cache != nullptr ? MakeMapKey(space, target) : "";
    std::optional<std::vector<float>> values = cache != nullptr ? cache->Find(key) : std::nullopt;
    if (!values || values->size() != maps.GetLength())
    {
      values = Concerning(m_Names[rows[index]], [&] { return logarithm(target, threads).values; });
      if (cache != nullptr)
      {
        cache->Keep(key, *values);
      }
    }
    maps.Write(index, std::move(*values));
  });
  return maps;
}
} // namespace itk::lot
