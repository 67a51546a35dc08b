#include "transport/smooth/Preconditioner.h"

#include "base/Chunks.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"

#include <cmath>

namespace itk::lot
{
namespace
{
constexpr double Ln2 = 0.693147180559945;

// Too large a k only falls back on Sinkhorn, while too small a one overshoots. So each voxel adds one of these shares
// of the typical mass. An empty one adds more, since a map may reach across it.
constexpr float LeastShare = 0.01F;
constexpr float EmptyShare = 0.1F;
/** A cautious preconditioner multiplies both shares by this. */
constexpr double Caution = 30;
} // namespace

std::size_t
Preconditioner::FindVoxel(std::size_t axis, std::size_t cell, double fraction) const
{
  return static_cast<std::size_t>(static_cast<int>((static_cast<int>(cell) + fraction) * m_CellWidth[axis]));
}

std::vector<float>
Preconditioner::MeasureStretch(const std::vector<double> & logSums, std::size_t axis) const
{
  // The inverse map is y + grad log(K v) / (2 decay), so a second difference gives its slope.
  const std::size_t  length = m_Cells[axis];
  const std::size_t  stride = Strides(m_Cells)[axis];
  std::vector<float> slopes(logSums.size(), 1);
  if (length < 3)
  {
    return slopes;
  }
  for (std::size_t cell = 0; cell < length; ++cell)
  {
    const std::size_t middle = std::clamp<std::size_t>(cell, 1, length - 2);
    const auto        before = static_cast<double>(FindVoxel(axis, middle, 0.5) - FindVoxel(axis, middle - 1, 0.5));
    const auto        after = static_cast<double>(FindVoxel(axis, middle + 1, 0.5) - FindVoxel(axis, middle, 0.5));
    const double      perFall = Ln2 / (m_Decay[axis] * (before + after) * before);
    const double      perRise = perFall * before / after;
    for (std::size_t sheet = 0; sheet < slopes.size(); sheet += stride * length)
    {
      for (std::size_t line = sheet; line < sheet + stride; ++line)
      {
        const double * at = &logSums[line + middle * stride];
        slopes[line + cell * stride] +=
          static_cast<float>(perRise * (at[stride] - *at) + perFall * (*(at - stride) - *at));
      }
    }
  }
  for (float & value : slopes)
  {
    value = 1 / std::min(std::max(value, 0.005F), 100.0F);
  }
  return slopes;
}

void
Preconditioner::BoostCompressedCells(const Conductivities & stretch, const float * masses)
{
  // Where many voxels go to one, few of them can change their minds, so the Hessian's diagonal is far below b.
  // The step takes only part of what that suggests, since the estimate is rough.
  std::vector<float> diagonal(CountVoxels(m_Cells));
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (m_Voxels[axis] > 1)
    {
      AddScaled(diagonal.data(), static_cast<float>(3 / m_Decay[axis]), stretch[axis].data(), diagonal.size());
    }
  }
  ForEachVoxel(m_Cells, [&](std::size_t cell, const Shape & index) {
    if (diagonal[cell] < 1 && masses[cell] > 0)
    {
      Shape first;
      Shape size;
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        first[axis] = FindVoxel(axis, index[axis], 0);
        size[axis] = FindVoxel(axis, index[axis], 1) - first[axis];
      }
      ForEachVoxel(size, [&](std::size_t, const Shape & step) {
        m_Boosts.emplace_back(ToOffset(m_Voxels, first) + ToOffset(m_Voxels, step), std::min(1 / diagonal[cell], 3.0F));
      });
    }
  });
}

void
Preconditioner::SetUp(const MassBox &    target,
                      const WideBuffer & sums,
                      double             typicalMass,
                      double             slack,
                      bool               isCautious,
                      const Execution &  execution)
{
  m_Voxels = target.shape;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto voxels = static_cast<double>(m_Voxels[axis]);
    m_Cells[axis] = static_cast<std::size_t>(std::ceil(voxels * std::min(1.0, std::sqrt(m_Decay[axis]) / 2)));
    m_CellWidth[axis] = voxels / static_cast<double>(m_Cells[axis]);
  }

  const auto cellMass =
    static_cast<float>((isCautious ? Caution : 1) * typicalMass * m_CellWidth[0] * m_CellWidth[1] * m_CellWidth[2]);
  std::vector<double> logSums(CountVoxels(m_Cells));
  std::vector<float>  added(logSums.size());
  ForEachVoxel(m_Cells, [&](std::size_t cell, const Shape & index) {
    const std::size_t voxel =
      ToOffset(m_Voxels, { FindVoxel(0, index[0], 0.5), FindVoxel(1, index[1], 0.5), FindVoxel(2, index[2], 0.5) });
    logSums[cell] = *sums.Data(voxel).exponent + static_cast<double>(std::log2(*sums.Data(voxel).mantissa));
    added[cell] = cellMass * (*target.mass.Data(voxel) > 0 ? LeastShare : EmptyShare);
  });
  const float *  masses = m_Coarsening.Gather(target.mass.Data(), m_Voxels, m_Cells, execution);
  Conductivities values{ MeasureStretch(logSums, 0), MeasureStretch(logSums, 1), MeasureStretch(logSums, 2) };
  m_Boosts.clear();
  if (!isCautious)
  {
    BoostCompressedCells(values, masses);
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // Steps are in logarithms to base 2.
    const auto scale = static_cast<float>(Ln2 / (2 * m_Decay[axis] * m_CellWidth[axis] * m_CellWidth[axis]));
    for (std::size_t cell = 0; cell < added.size(); ++cell)
    {
      values[axis][cell] = scale * (masses[cell] * values[axis][cell] + added[cell]);
    }
  }
  std::vector<float> absorption(slack > 0 ? added.size() : 0);
  for (std::size_t cell = 0; cell < absorption.size(); ++cell)
  {
    absorption[cell] = static_cast<float>(2 * slack * Ln2) * (masses[cell] + added[cell]);
  }
  m_Multigrid.SetUp(m_Cells, std::move(values), std::move(absorption), execution);
}

void
Preconditioner::Apply(Slope & slope, const Execution & execution)
{
  for (const auto & [voxel, factor] : m_Boosts)
  {
    *slope.guess.Data(voxel) *= factor;
  }
  const float * waves = m_Coarsening.Gather(slope.gradient.Data(), m_Voxels, m_Cells, execution);
  waves = m_Coarsening.Interpolate(m_Multigrid.Solve(waves, execution), m_Cells, m_Voxels, execution);
  ForEachChunk(slope.guess.Size(), execution, [&](std::size_t at, std::size_t count) {
    AddScaled(slope.guess.Data(at), 1, waves + at, count);
  });
}
} // namespace itk::lot
