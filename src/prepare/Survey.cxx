#include "prepare/Survey.h"

#include "prepare/Alignment.h"

#include <mutex>

namespace itk::lot
{
namespace
{
/** A voxel is filled if this share of the scans that cover it have mass there. */
constexpr double Consensus = 0.9;
/** Scans fill one region if the filled voxels hold this share of their mass. */
constexpr double LeastFilledShare = 0.9;

/** Sums over the scans for each voxel. They are integers, which add up alike in any order. */
class Tally
{
public:
  explicit Tally(std::size_t voxels)
    : m_Voxels(voxels)
  {}

  void
  Add(const std::vector<float> & mass, const std::vector<bool> & missing)
  {
    ++m_Scans;
    for (std::size_t index = 0; index < mass.size(); ++index)
    {
      Voxel &    voxel = m_Voxels[index];
      const auto units = static_cast<std::int64_t>(mass[index] * 0x1p46F);
      if (!missing.empty() && missing[index])
      {
        voxel.partialMass += units;
        continue;
      }
      voxel.mass += units;
      ++voxel.covering;
      voxel.filling += static_cast<int>(mass[index] > 0);
    }
  }

  /** A voxel that no scan covers wholly has the mean of what they do have in it. */
  VectorXd
  GetMean() const
  {
    const VectorXd mean = VectorXd::NullaryExpr(Count(m_Voxels), [&](EigenIndex index) {
      const Voxel & voxel = m_Voxels[index];
      return voxel.covering > 0 ? static_cast<double>(voxel.mass) / voxel.covering
                                : static_cast<double>(voxel.partialMass) / m_Scans;
    });
    return mean / mean.sum();
  }

  VectorXd
  KeepWhereFilled(const VectorXd & image) const
  {
    return VectorXd::NullaryExpr(image.size(), [&](EigenIndex index) {
      return m_Voxels[index].filling >= Consensus * m_Voxels[index].covering ? image(index) : 0;
    });
  }

private:
  struct Voxel
  {
    std::int64_t mass{};
    std::int64_t partialMass{};
    int          covering{};
    int          filling{};
  };

  std::vector<Voxel> m_Voxels;
  int                m_Scans{};
};
} // namespace

Survey
SurveyScans(const Cohort &              cohort,
            const std::vector<Affine> & motions,
            const Preparation &         preparation,
            const Execution &           execution)
{
  const Grid &                   grid = preparation.grid;
  Survey                         survey{ {}, std::vector<std::vector<bool>>(cohort.size()) };
  std::vector<std::vector<Face>> faces(cohort.size());
  Tally                          tally(CountVoxels(grid.size));
  std::mutex                     mutex;
  ForEachScan(cohort, preparation, execution, [&](std::size_t row, const LoadedScan & scan, const Execution & threads) {
    survey.missing[row] = scan.view.FindMissing(grid, motions[row], threads);
    faces[row] = scan.view.GetPaddedFaces(grid, motions[row]);
    std::vector<bool> doubtful = survey.missing[row];
    for (const Face & face : faces[row])
    {
      MarkUncovered(face, grid.size, doubtful);
    }
    const Density         density = RegridInside(scan.density, grid, motions[row], threads, Profile::Flat);
    const std::lock_guard lock(mutex);
    tally.Add(density.mass, doubtful);
  });
  survey.mean = tally.GetMean();

  const VectorXd filled = tally.KeepWhereFilled(survey.mean);
  survey.fillsOneRegion = filled.sum() >= LeastFilledShare;
  // With few scans to vouch for what lies beyond a face, it must also exceed how far their outlines differ elsewhere.
  const double leastLost = std::max(LeastLostShare, (1 - filled.sum()) * 4 / static_cast<double>(cohort.size()));
  for (std::size_t row = 0; row < cohort.size() && survey.fillsOneRegion; ++row)
  {
    for (const Face & face : faces[row])
    {
      const double lost = face.SumBeyond(filled.data(), grid.size);
      if (lost >= leastLost && lost >= face.SumBeyond(survey.mean.data(), grid.size) / 2)
      {
        MarkUncovered(face, grid.size, survey.missing[row]);
      }
    }
  }
  return survey;
}
} // namespace itk::lot
