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
/** The total mass wanted is found by a difference, which rounding swamps below this. */
constexpr double LeastTotal = 1e-4;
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
SemiDual::WidenTables(const Problem & problem)
{
  std::size_t longest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    longest = std::max(
      longest, std::max(problem.source.shape[axis], problem.target.shape[axis]) + std::abs(problem.offset[axis]));
  }
  if (longest > m_Gaussian.GetLongestSide())
  {
    m_Gaussian = GaussianSum(m_Decay, longest);
  }
}

void
SemiDual::SumOnSource(const Problem &    problem,
                      const WideBuffer & input,
                      WideBuffer &       output,
                      const Execution &  execution)
{
  const BoxOffset & offset = problem.offset;
  m_Gaussian.Apply(
    input, problem.target.shape, output, problem.source.shape, execution, { -offset[0], -offset[1], -offset[2] });
}

void
SemiDual::SumOnTarget(const Problem & problem, const WideBuffer & input, const Execution & execution)
{
  m_Gaussian.Apply(input, problem.source.shape, m_TargetSums, problem.target.shape, execution, problem.offset);
}

double
SemiDual::MatchSource(const Problem & problem, const Execution & execution)
{
  const Buffer<float> & mass = problem.source.mass;
  m_SourceScaling.Resize(mass.Size());
  return SumOverChunks(mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    return WideDivide(mass.Data(at), m_SourceSums.Data(at), problem.slack, m_SourceScaling.Data(at), count);
  });
}

double
SemiDual::RelaxTarget(const Problem & problem, const Execution & execution)
{
  if (problem.slack.value == 0)
  {
    return 0;
  }
  const Buffer<float> & mass = problem.target.mass;
  m_Wanted.shape = problem.target.shape;
  m_Wanted.mass.Resize(mass.Size());
  return SumOverChunks(mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    return WideRelax(mass.Data(at), m_TargetScaling.Data(at), problem.slack, m_Wanted.mass.Data(at), count);
  });
}

double
SemiDual::CompareTarget(const Problem & problem, const WideBuffer & sums, const Execution & execution)
{
  const Buffer<float> & wanted = GetWanted(problem).mass;
  m_Slope.gradient.Resize(wanted.Size());
  m_Slope.guess.Resize(wanted.Size());
  return SumOverChunks(wanted.Size(), execution, [&](std::size_t at, std::size_t count) {
    return WideCompare(m_TargetScaling.Data(at),
                       sums.Data(at),
                       wanted.Data(at),
                       problem.slack.GetDamping(),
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
SemiDual::SolveAtRest(const Problem & problem, const Execution & execution)
{
  const Buffer<float> & mass = problem.source.mass;
  const double          slack = problem.slack.value;
  m_TargetScaling.Resize(mass.Size());
  ForEachChunk(mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    // Growth is far more sensitive than the map to an error in one voxel, and at that scale u follows the mass itself.
    (slack > 0 ? WideCopy : WideRoot)(mass.Data(at), m_TargetScaling.Data(at), count);
  });
  // The Jacobian of log(u K u) has its eigenvalues between 1 and 2. The first step removes the error in scale, at 2,
  // and the others are the Chebyshev steps for that interval.
  for (const double eigenvalue : { 2.0, 1.5, 1.933, 1.067 })
  {
    SumOnSource(problem, m_TargetScaling, m_SourceSums, execution);
    RelaxTarget(problem, execution);
    CompareTarget(problem, m_SourceSums, execution);
    Move(m_Slope.guess, (1 + slack) / (eigenvalue + slack), execution);
  }
  SumOnSource(problem, m_TargetScaling, m_SourceSums, execution);
}

MapSummary
SemiDual::Solve(const Problem & problem, const Start & start, const MapOptions & options, const Execution & execution)
{
  WidenTables(problem);
  const Goal quick{ options.tolerance, std::min(Patience, options.maximumEvaluations), false };
  MapSummary summary = Minimise(problem, start, quick, execution);
  if (summary.marginalError <= options.tolerance)
  {
    return summary;
  }

  const Triple  decay = m_Decay;
  double        previous = 1;
  Buffer<float> logSums;
  logSums.Resize(problem.source.mass.Size());
  for (const double widening : Widenings)
  {
    SetDecay({ decay[0] / widening, decay[1] / widening, decay[2] / widening });
    if (summary.evaluations < options.maximumEvaluations)
    {
      // The potential is epsilon times the damped log(K u), and it is what carries over.
      ForEachChunk(logSums.Size(), execution, [&](std::size_t at, std::size_t count) {
        WideLog(m_SourceSums.Data(at), logSums.Data(at), count);
      });
      Problem widened = problem;
      widened.slack.value *= static_cast<float>(widening);
      const double     damping = 1 / (1 + previous * problem.slack.value);
      const MapSummary stage =
        Minimise(widened,
                 { m_SourceScaling, logSums.Data(), static_cast<float>(damping * (1 - previous / widening)) },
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

void
SemiDual::TakeFirstStep(const Problem & problem, const Start & start, const Execution & execution)
{
  m_SourceScaling.Resize(problem.source.mass.Size());
  m_TargetScaling.Resize(problem.target.mass.Size());
  if (start.shift != nullptr)
  {
    ForEachChunk(problem.source.mass.Size(), execution, [&](std::size_t at, std::size_t count) {
      WideRaise(start.scaling.Data(at), start.shift + at, start.factor, m_SourceScaling.Data(at), count);
    });
  }
  SumOnTarget(problem, start.shift != nullptr ? m_SourceScaling : start.scaling, execution);
  ForEachChunk(problem.target.mass.Size(), execution, [&](std::size_t at, std::size_t count) {
    WideDivide(problem.target.mass.Data(at), m_TargetSums.Data(at), problem.slack, m_TargetScaling.Data(at), count);
  });
}

MapSummary
SemiDual::Minimise(const Problem & problem, const Start & start, const Goal & goal, const Execution & execution)
{
  const MassBox & source = problem.source;
  const MassBox & target = problem.target;
  const Slack &   slack = problem.slack;
  TakeFirstStep(problem, start, execution);

  MapSummary summary;
  double     targetTerm = 0;
  const auto evaluate = [&] {
    ++summary.evaluations;
    SumOnSource(problem, m_TargetScaling, m_SourceSums, execution);
    targetTerm = RelaxTarget(problem, execution);
    return MatchSource(problem, execution) + targetTerm;
  };
  const auto measureError = [&] {
    SumOnTarget(problem, m_SourceScaling, execution);
    const double totalWanted = std::max(1 + slack.value * std::log(2.0) * targetTerm, LeastTotal);
    summary.marginalError = CompareTarget(problem, m_TargetSums, execution) / totalWanted;
  };
  double value = evaluate();
  measureError();
  const double firstError = summary.marginalError;

  if (firstError > goal.tolerance)
  {
    const double typicalMass =
      std::max(InnerProduct(source.mass, source.mass, execution), InnerProduct(target.mass, target.mass, execution));
    m_Preconditioner.SetUp(GetWanted(problem), m_TargetSums, typicalMass, slack.value, goal.isCautious, execution);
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
    // Without slack, the objective's second term is linear, and only its change is found.
    const double linearTerm = slack.value > 0 ? 0 : InnerProduct(target.mass, m_Direction, execution);

    // Backtrack until the objective falls, allowing for its rounding.
    constexpr double rounding = 2e-7;
    constexpr double retreat = 0.4;
    length = 1;
    Move(m_Direction, length, execution);
    double trial = evaluate();
    while (trial - value + length * linearTerm >
             rounding * (1 + std::abs(targetTerm) + length * std::abs(linearTerm)) - 1e-4 * length * descent &&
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
SemiDual::Deliver(const Problem & problem, bool isExact, const Execution & execution)
{
  const Buffer<float> & source = problem.source.mass;
  const Buffer<float> & target = problem.target.mass;
  if (const bool isAtRest = &problem.source == &problem.target; isAtRest && isExact)
  {
    // The plan is symmetric, so v is u, and K v is K u.
    std::swap(m_SourceScaling, m_TargetScaling);
    std::swap(m_SourceSums, m_TargetSums);
    m_TargetScaling.Resize(target.Size());
  }
  else if (isAtRest)
  {
    MatchSource(problem, execution);
    RelaxTarget(problem, execution);
  }
  ForEachChunk(target.Size(), execution, [&](std::size_t at, std::size_t count) {
    if (isExact)
    {
      WideDivide(target.Data(at), m_TargetSums.Data(at), {}, m_TargetScaling.Data(at), count);
      return;
    }
    float * factors = m_Wanted.mass.Data(at);
    std::transform(factors, factors + count, target.Data(at), factors, [](float wanted, float mass) {
      return mass > 0 ? mass / wanted : 1;
    });
    WideMultiply(m_TargetScaling.Data(at), factors, m_TargetScaling.Data(at), count);
  });
  SumOnSource(problem, m_TargetScaling, m_SourceSums, execution);
  Buffer<float> & logGrowth = m_Slope.guess;
  logGrowth.Resize(source.Size());
  ForEachChunk(source.Size(), execution, [&](std::size_t at, std::size_t count) {
    std::array<float, ChunkSize> unused;
    WideCompare(
      m_SourceScaling.Data(at), m_SourceSums.Data(at), source.Data(at), 1, unused.data(), logGrowth.Data(at), count);
  });
  return logGrowth;
}

Buffer<float> &
SemiDual::FindDestinations(const Problem & problem, std::size_t axis, const Execution & execution)
{
  // The solve is over, so its memory is free for these.
  const Shape &   source = problem.source.shape;
  const Shape &   target = problem.target.shape;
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
  SumOnSource(problem, weighted, moments, execution);
  destinations.Resize(CountVoxels(source));
  ForEachChunk(destinations.Size(), execution, [&](std::size_t at, std::size_t count) {
    WideRatio(moments.Data(at), m_SourceSums.Data(at), destinations.Data(at), count);
  });
  return destinations;
}
} // namespace itk::lot
