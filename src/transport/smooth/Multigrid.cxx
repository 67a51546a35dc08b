#include "transport/smooth/Multigrid.h"

#include "base/Chunks.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"

#include <algorithm>

namespace itk::lot
{
void
Multigrid::Level::SetUp(const Shape & cells, const Conductivities & conductivities)
{
  const std::size_t count = CountVoxels(cells);
  const Shape       strides = Strides(cells);
  shape = cells;
  margin = strides[cells[2] > 1 ? 2 : 1];
  inverseDiagonal = absorption;
  inverseDiagonal.resize(count);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    links[axis].assign(cells[axis] > 1 ? margin + count : 0, 0);
    const std::size_t sheet = strides[axis] * cells[axis];
    const float *     own = conductivities[axis].data();
    for (std::size_t first = 0; first < count && cells[axis] > 1; first += sheet)
    {
      for (std::size_t cell = first; cell + strides[axis] < first + sheet; ++cell)
      {
        links[axis][margin + cell] = (own[cell] + own[cell + strides[axis]]) / 2;
      }
    }
    if (cells[axis] > 1)
    {
      AddScaled(inverseDiagonal.data(), 1, &links[axis][margin], count);
      AddScaled(inverseDiagonal.data(), 1, &links[axis][margin - strides[axis]], count);
    }
  }
  for (float & value : inverseDiagonal)
  {
    value = value > 0 ? 1 / value : 0;
  }
  solution.resize(count + 2 * margin);
  residual.resize(count);
}

void
Multigrid::Level::FindResidual(const Execution & execution)
{
  ForEachChunk(residual.size(), execution, [&](std::size_t at, std::size_t count) {
    std::copy_n(&rightSide[at], count, &residual[at]);
    for (std::size_t cell = at; cell < std::min(at + count, absorption.size()); ++cell)
    {
      residual[cell] -= absorption[cell] * solution[margin + cell];
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (shape[axis] > 1)
      {
        AddInflow(&residual[at], &links[axis][margin + at], &solution[margin + at], Strides(shape)[axis], count);
      }
    }
  });
}

void
Multigrid::Level::Relax(float weight, const float * from)
{
  float * values = &solution[margin];
  for (std::size_t cell = 0; cell < residual.size(); ++cell)
  {
    values[cell] += weight * inverseDiagonal[cell] * from[cell];
  }
}

void
Multigrid::SetUp(const Shape &      shape,
                 Conductivities     conductivities,
                 std::vector<float> absorption,
                 const Execution &  execution)
{
  Shape fine = shape;
  for (m_Deepest = 0;; ++m_Deepest)
  {
    m_Levels.resize(std::max(m_Levels.size(), m_Deepest + 1));
    m_Levels[m_Deepest].absorption = absorption;
    m_Levels[m_Deepest].SetUp(fine, conductivities);
    if (*std::ranges::max_element(fine) <= 4)
    {
      return;
    }
    const Shape coarse = CountBlocks(fine, { 2, 2, 2 });
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (coarse[axis] > 1)
      {
        const float   ratio = static_cast<float>(coarse[axis]) / static_cast<float>(fine[axis]);
        const float * sums = m_Coarsening.Gather(conductivities[axis].data(), fine, coarse, execution);
        conductivities[axis].assign(CountVoxels(coarse), 0);
        AddScaled(conductivities[axis].data(), ratio * ratio, sums, CountVoxels(coarse));
      }
    }
    if (!absorption.empty())
    {
      const float * sums = m_Coarsening.Gather(absorption.data(), fine, coarse, execution);
      absorption.assign(sums, sums + CountVoxels(coarse));
    }
    fine = coarse;
  }
}

const float *
Multigrid::Cycle(std::size_t depth, const float * rightSide, const Execution & execution)
{
  // Chebyshev's two steps, for the waves that the next level cannot hold.
  constexpr float shortStep = 0.57F;
  constexpr float longStep = 1.39F;
  Level &         level = m_Levels[depth];
  level.rightSide.assign(rightSide, rightSide + level.residual.size());
  std::ranges::fill(level.solution, 0.0F);
  level.Relax(shortStep, rightSide);
  level.FindResidual(execution);
  level.Relax(longStep, level.residual.data());
  level.FindResidual(execution);
  if (depth < m_Deepest)
  {
    const Shape & coarse = m_Levels[depth + 1].shape;
    const float * error =
      Cycle(depth + 1, m_Coarsening.Gather(level.residual.data(), level.shape, coarse, execution), execution);
    error = m_Coarsening.Interpolate(error, coarse, level.shape, execution);
    AddScaled(&level.solution[level.margin], 1, error, level.residual.size());
    level.FindResidual(execution);
  }
  level.Relax(longStep, level.residual.data());
  level.FindResidual(execution);
  level.Relax(shortStep, level.residual.data());
  return &level.solution[level.margin];
}

const float *
Multigrid::Solve(const float * rightSide, const Execution & execution)
{
  return Cycle(0, rightSide, execution);
}
} // namespace itk::lot
