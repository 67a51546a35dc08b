#include "transport/smooth/QuasiNewton.h"

#include "base/Chunks.h"
#include "base/VectorKernels.h"

namespace itk::lot
{
void
QuasiNewton::Reset(std::size_t memory)
{
  m_Memory = memory;
  while (!m_History.empty())
  {
    ForgetOldest();
  }
}

void
QuasiNewton::ForgetOldest()
{
  m_Spare.push_back(std::move(m_History.front()));
  m_History.pop_front();
}

double
QuasiNewton::FindDirection(const Slope & slope, Buffer<float> & direction, const Execution & execution)
{
  // The recursion is unchanged when s, y and z all change sign, so it uses their falls as they are stored.
  const std::size_t              entries = m_History.size();
  std::array<double, LongMemory> alpha{};
  std::array<double, LongMemory> gamma{};
  for (std::size_t i = entries; i-- > 0;)
  {
    const Entry & entry = m_History[i];
    double        product = entry.stepDotGradient;
    for (std::size_t j = i + 1; j < entries; ++j)
    {
      product -= alpha[j] * entry.stepDotY[j - i];
    }
    alpha[i] = product / entry.stepDotY[0];
  }
  for (std::size_t i = 0; i < entries; ++i)
  {
    const Entry & entry = m_History[i];
    double        product = entry.yDotGuess;
    for (std::size_t j = 0; j < entries; ++j)
    {
      product -= j < i ? alpha[j] * m_History[j].zDotY[i - j] - gamma[j] * m_History[j].stepDotY[i - j]
                       : alpha[j] * entry.yDotZ[j - i];
    }
    gamma[i] = alpha[i] - product / entry.stepDotY[0];
  }

  direction.Resize(slope.guess.Size());
  const double descent = SumOverChunks(direction.Size(), execution, [&](std::size_t at, std::size_t count) {
    std::copy_n(slope.guess.Data(at), count, direction.Data(at));
    for (std::size_t i = 0; i < entries; ++i)
    {
      const Entry & entry = m_History[i];
      AddScaled(direction.Data(at), static_cast<float>(-alpha[i]), entry.fall.guess.Data(at), count);
      AddScaled(direction.Data(at), static_cast<float>(gamma[i] * entry.length), entry.direction.Data(at), count);
    }
    return Dot(direction.Data(at), slope.gradient.Data(at), count);
  });
  if (descent > 0 || entries == 0)
  {
    return descent;
  }
  Reset(m_Memory);
  return FindDirection(slope, direction, execution);
}

void
QuasiNewton::Record(Buffer<float> &   direction,
                    double            length,
                    Slope &           before,
                    const Slope &     after,
                    const Execution & execution)
{
  if (m_History.size() == m_Memory)
  {
    ForgetOldest();
  }
  Entry & latest = m_History.emplace_back();
  if (!m_Spare.empty())
  {
    latest.direction = std::move(m_Spare.back().direction);
    latest.fall = std::move(m_Spare.back().fall);
    m_Spare.pop_back();
  }
  std::swap(latest.direction, direction);
  std::swap(latest.fall, before);
  latest.length = length;

  enum Product : std::uint8_t
  {
    StepDotY,
    YDotZ,
    ZDotY,
    StepDotGradient,
    YDotGuess,
    NumberOfProducts
  };
  using Products = std::array<std::array<double, NumberOfProducts>, LongMemory>;
  const std::size_t     voxels = latest.direction.Size();
  std::vector<Products> chunks(CountChunks(voxels));
  ForEachChunk(voxels, execution, [&](std::size_t at, std::size_t count) {
    AddScaled(latest.fall.gradient.Data(at), -1, after.gradient.Data(at), count);
    AddScaled(latest.fall.guess.Data(at), -1, after.guess.Data(at), count);
    const auto dot = [&](const Buffer<float> & first, const Buffer<float> & second) {
      return Dot(first.Data(at), second.Data(at), count);
    };
    for (std::size_t i = 0; i < m_History.size(); ++i)
    {
      const Entry & entry = m_History[i];
      chunks[at / ChunkSize][i] = { entry.length * dot(entry.direction, latest.fall.gradient),
                                    dot(entry.fall.gradient, latest.fall.guess),
                                    dot(entry.fall.guess, latest.fall.gradient),
                                    entry.length * dot(entry.direction, after.gradient),
                                    dot(entry.fall.gradient, after.guess) };
    }
  });
  for (std::size_t i = 0; i < m_History.size(); ++i)
  {
    const auto total = [&](Product which) {
      return std::accumulate(chunks.begin(), chunks.end(), 0.0, [&](double sum, const Products & products) {
        return sum + products[i][which];
      });
    };
    Entry & entry = m_History[i];
    entry.stepDotY.push_back(total(StepDotY));
    entry.yDotZ.push_back(total(YDotZ));
    entry.zDotY.push_back(total(ZDotY));
    entry.stepDotGradient = total(StepDotGradient);
    entry.yDotGuess = total(YDotGuess);
  }
  // The objective is convex, so only rounding can make the curvature vanish.
  if (!(latest.stepDotY[0] > 0))
  {
    Reset(m_Memory);
  }
}
} // namespace itk::lot
