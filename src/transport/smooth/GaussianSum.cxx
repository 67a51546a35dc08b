#include "transport/smooth/GaussianSum.h"

#include <cmath>

namespace itk::lot
{
namespace
{
void
SumInParallel(const GaussianKernel & kernel,
              const Lines &          input,
              const Lines &          output,
              std::size_t            count,
              int                    offset,
              const Execution &      execution)
{
  constexpr std::size_t linesPerTask = 4 * WidestVector;
  execution.ForEach((count + linesPerTask - 1) / linesPerTask, [&](std::size_t task) {
    const std::size_t first = task * linesPerTask;
    const auto        from = [first](Lines lines) {
      lines.data = lines.data + first * lines.stepAcross;
      return lines;
    };
    SumAlongLines(kernel, from(input), from(output), std::min(linesPerTask, count - first), offset);
  });
}
} // namespace

GaussianSum::GaussianSum(const Triple & decay, std::size_t longestSide)
{
  for (const double axisDecay : decay)
  {
    m_Kernels.emplace_back(axisDecay / std::log(2.0), longestSide);
  }
}

void
GaussianSum::Apply(const WideBuffer & input,
                   const Shape &      from,
                   WideBuffer &       output,
                   const Shape &      to,
                   const Execution &  execution,
                   const BoxOffset &  offset) const
{
  const Execution & threads = execution.ForVoxels(CountVoxels(to));
  const std::size_t plane = to[0] * to[1];
  output.Resize(plane * std::max(from[2], to[2]));

  // Both passes over a slice run while it is in the cache.
  const auto sumSlice = [&](std::size_t z, const Execution & sliceThreads) {
    thread_local WideBuffer scratch;
    scratch.Resize(to[0] * from[1]);
    const WideSpan rows = scratch.Data();
    SumInParallel(m_Kernels[0],
                  { input.Data(z * from[0] * from[1]), from[0], 1, from[0] },
                  { rows, to[0], 1, to[0] },
                  from[1],
                  offset[0],
                  sliceThreads);
    SumInParallel(m_Kernels[1],
                  { rows, from[1], to[0], 1 },
                  { output.Data(z * plane), to[1], to[0], 1 },
                  to[0],
                  offset[1],
                  sliceThreads);
  };
  if (from[2] == 1)
  {
    sumSlice(0, threads);
  }
  else
  {
    threads.ForEach(from[2], [&](std::size_t z) { sumSlice(z, Execution()); });
  }
  if (from[2] > 1 || to[2] > 1 || offset[2] != 0)
  {
    SumInParallel(m_Kernels[2],
                  { output.Data(), from[2], plane, 1 },
                  { output.Data(), to[2], plane, 1 },
                  plane,
                  offset[2],
                  threads);
  }
}
} // namespace itk::lot
