#include "transport/smooth/SemiDual.h"

#include "base/Chunks.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"
#include "transport/smooth/WideKernels.h"

#include <cmath>

namespace itk::lot
{
namespace
{
/** Scans take a fifth of this many evaluations or fewer, hot spots included. */
constexpr unsigned int Patience = 100;
/** The factors on epsilon through which a hard problem is led. */
constexpr std::array<double, 5> Widenings{ 16, 8, 4, 2, 1 };

double
InnerProduct(const Buffer<float> & first, const Buffer<float> & second, const Execution & execution)
{
  return SumOverChunks(first.Size(), execution, [&](std::size_t at, std::size_t count) {
    return Dot(first.Data(at), second.Data(at), count);
  });
}

/** One plus the index along the axis, for a run of voxels. */
void
FillIndices(const Shape & shape, std::size_t axis, std::size_t first, std::size_t count, float * indices)
{
  for (const std::size_t end = first + count; first < end;)
  {
    const std::size_t run = std::min(end - first, shape[0] - first % shape[0]);
    const auto        index = static_cast<int>(first / Strides(shape)[axis] % shape[axis]) + 1;
    for (int step = 0; step < static_cast<int>(run); ++step)
    {
      *indices++ = static_cast<float>(axis == 0 ? index + step : index);
    }
    first += run;
  }
}
} // namespace

SemiDual::SemiDual(const Triple & decay, std::size_t longestSide)
  : m_Decay(decay)
  , m_Gaussian(decay, longestSide)
  , m_Preconditioner(decay)
{}

void
SemiDual::Sum(const WideBuffer & input,
              const Shape &      from,
              WideBuffer &       output,
              const Shape &      to,
              const Execution &  execution)
{
  const std::size_t longest = std::max({ from[0], from[1], from[2], to[0], to[1], to[2] });
  if (longest > m_Gaussian.GetLongestSide())
  {
    m_Gaussian = GaussianSum(m_Decay, longest);
  }
  m_Gaussian.Apply(input, from, output, to, execution);
}

double
SemiDual::MatchSource(const MassBox & source, const Shape & target, const Execution & execution)
{
  Sum(m_TargetScaling, target, m_SourceSums, source.shape, execution);
  return SumOverChunks(source.mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    return WideDivide(source.mass.Data(at), m_SourceSums.Data(at), m_SourceScaling.Data(at), count);
  });
}

double
SemiDual::CompareTarget(const MassBox & target, const WideBuffer & sums, const Execution & execution)
{
  m_Slope.gradient.Resize(target.mass.Size());
  m_Slope.guess.Resize(target.mass.Size());
  return SumOverChunks(target.mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    return WideCompare(m_TargetScaling.Data(at),
                       sums.Data(at),
                       target.mass.Data(at),
                       m_Slope.gradient.Data(at),
                       m_Slope.guess.Data(at),
                       count);
  });
}

void
SemiDual::Move(const Buffer<float> & direction, double length, const Execution & execution)
{
  ForEachChunk(direction.Size(), execution, [&](std::size_t at, std::size_t count) {
    WideRaise(
      m_TargetScaling.Data(at), direction.Data(at), static_cast<float>(-length), m_TargetScaling.Data(at), count);
  });
}

void
SemiDual::SolveAtRest(const MassBox & masses, const Execution & execution)
{
  m_TargetScaling.Resize(masses.mass.Size());
  ForEachChunk(masses.mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    WideRoot(masses.mass.Data(at), m_TargetScaling.Data(at), count);
  });
  // The Jacobian of log(u K u) has its eigenvalues between 1 and 2. The first step removes the error in scale, at 2,
  // and the others are the Chebyshev steps for that interval.
  for (const double eigenvalue : { 2.0, 1.5, 1.933, 1.067 })
  {
    Sum(m_TargetScaling, masses.shape, m_SourceSums, masses.shape, execution);
    CompareTarget(masses, m_SourceSums, execution);
    Move(m_Slope.guess, 1 / eigenvalue, execution);
  }
  Sum(m_TargetScaling, masses.shape, m_SourceSums, masses.shape, execution);
}

MapSummary
SemiDual::Solve(const MassBox &    source,
                const MassBox &    target,
                const Start &      start,
                const MapOptions & options,
                const Execution &  execution)
{
  const Goal quick{ options.tolerance, std::min(Patience, options.maximumEvaluations), false };
  MapSummary summary = Minimise(source, target, start, quick, execution);
  if (summary.marginalError <= options.tolerance)
  {
    return summary;
  }

  const Triple  decay = m_Decay;
  double        previous = 1;
  Buffer<float> logSums;
  logSums.Resize(source.mass.Size());
  for (const double widening : Widenings)
  {
    SetDecay({ decay[0] / widening, decay[1] / widening, decay[2] / widening });
    if (summary.evaluations < options.maximumEvaluations)
    {
      // The potential is epsilon times log(K u), and it is what carries over.
      ForEachChunk(logSums.Size(), execution, [&](std::size_t at, std::size_t count) {
        WideLog(m_SourceSums.Data(at), logSums.Data(at), count);
      });
      const MapSummary stage =
        Minimise(source,
                 target,
                 { m_SourceScaling, logSums.Data(), static_cast<float>(1 - previous / widening) },
                 { options.tolerance, options.maximumEvaluations - summary.evaluations, true },
                 execution.Stage(1, 1));
      summary.evaluations += stage.evaluations;
      summary.marginalError = widening == 1 ? stage.marginalError : summary.marginalError;
      previous = widening;
    }
  }
  return summary;
}

void
SemiDual::SetDecay(const Triple & decay)
{
  m_Decay = decay;
  m_Gaussian = GaussianSum(decay, m_Gaussian.GetLongestSide());
  m_Preconditioner = Preconditioner(decay);
}

MapSummary
SemiDual::Minimise(const MassBox &   source,
                   const MassBox &   target,
                   const Start &     start,
                   const Goal &      goal,
                   const Execution & execution)
{
  // Half a Sinkhorn step turns v into u, which keeps errors of interpolation from flooding voxels of tiny mass.
  m_SourceScaling.Resize(source.mass.Size());
  m_TargetScaling.Resize(target.mass.Size());
  if (start.shift != nullptr)
  {
    ForEachChunk(source.mass.Size(), execution, [&](std::size_t at, std::size_t count) {
      WideRaise(start.scaling.Data(at), start.shift + at, start.factor, m_SourceScaling.Data(at), count);
    });
  }
  Sum(start.shift != nullptr ? m_SourceScaling : start.scaling, source.shape, m_TargetSums, target.shape, execution);
  ForEachChunk(target.mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    WideDivide(target.mass.Data(at), m_TargetSums.Data(at), m_TargetScaling.Data(at), count);
  });

  MapSummary summary;
  const auto evaluate = [&] {
    ++summary.evaluations;
    return MatchSource(source, target.shape, execution);
  };
  const auto measureError = [&] {
    Sum(m_SourceScaling, source.shape, m_TargetSums, target.shape, execution);
    summary.marginalError = CompareTarget(target, m_TargetSums, execution);
  };
  double value = evaluate();
  measureError();
  const double firstError = summary.marginalError;

  if (firstError > goal.tolerance)
  {
    const double typicalMass =
      std::max(InnerProduct(source.mass, source.mass, execution), InnerProduct(target.mass, target.mass, execution));
    m_Preconditioner.SetUp(target, m_TargetSums, typicalMass, goal.isCautious, execution);
  }
  m_Directions.Reset(goal.isCautious ? QuasiNewton::LongMemory : QuasiNewton::ShortMemory);
  double length = 0;
  while (summary.marginalError > goal.tolerance && summary.evaluations < goal.mostEvaluations)
  {
    execution.Report(std::log(firstError / summary.marginalError) / std::log(firstError / goal.tolerance));
    m_Preconditioner.Apply(m_Slope, execution);
    if (length > 0)
    {
      m_Directions.Record(m_Direction, length, m_PreviousSlope, m_Slope, execution);
    }
    const double descent = m_Directions.FindDirection(m_Slope, m_Direction, execution);
    const double linearTerm = InnerProduct(target.mass, m_Direction, execution);

    // Backtrack until the objective falls, allowing for its rounding.
    constexpr double rounding = 2e-7;
    constexpr double retreat = 0.4;
    length = 1;
    Move(m_Direction, length, execution);
    double trial = evaluate();
    while (trial - value + length * linearTerm >
             rounding * (1 + length * std::abs(linearTerm)) - 1e-4 * length * descent &&
           summary.evaluations < goal.mostEvaluations)
    {
      Move(m_Direction, (retreat - 1) * length, execution);
      length *= retreat;
      trial = evaluate();
    }
    value = trial;
    std::swap(m_Slope, m_PreviousSlope);
    measureError();
  }

  return summary;
}

Buffer<float> &
SemiDual::FindDestinations(const Shape & source, const Shape & target, std::size_t axis, const Execution & execution)
{
  WideBuffer &    weighted = m_TargetSums;
  WideBuffer &    moments = m_SourceScaling;
  Buffer<float> & destinations = m_Slope.gradient;
  weighted.Resize(CountVoxels(target));
  ForEachChunk(CountVoxels(target), execution, [&](std::size_t at, std::size_t count) {
    std::array<float, ChunkSize> indices;
    std::fill(indices.begin() + count, indices.begin() + std::min(ChunkSize, count + WidestVector), 1.0F);
    FillIndices(target, axis, at, count, indices.data());
    WideMultiply(m_TargetScaling.Data(at), indices.data(), weighted.Data(at), count);
  });
  Sum(weighted, target, moments, source, execution);
  destinations.Resize(CountVoxels(source));
  ForEachChunk(destinations.Size(), execution, [&](std::size_t at, std::size_t count) {
    WideRatio(moments.Data(at), m_SourceSums.Data(at), destinations.Data(at), count);
  });
  return destinations;
}
} // namespace itk::lot
