#include "study/change/Body.h"

#include "grid/Geometry.h"

#include "itkMath.h"

#include <algorithm>
#include <numeric>

namespace itk::lot
{
namespace
{
/** Air, with its noise, holds less than the first of these shares of the uptake. Where lesions hold nearly all of it,
 * the tissue still holds the second. */
constexpr double AirShare = 0.25;
constexpr double FaintShare = 0.02;

/** A Census holds an even sample of a scan's positive values. */
class Census
{
public:
  explicit Census(const Raster & scan)
  {
    constexpr std::size_t mostSamples = 200'000;
    const auto            isPositive = [](float value) { return value > 0; };
    // An odd stride does not keep to a few columns of an image whose width is even.
    m_Stride = (std::count_if(scan.values.begin(), scan.values.end(), isPositive) / mostSamples) | 1U;
    std::size_t seen = 0;
    std::ranges::copy_if(scan.values, std::back_inserter(m_Values), [&](float value) {
      return isPositive(value) && seen++ % m_Stride == 0;
    });
    std::ranges::sort(m_Values);
    m_Sums.assign(m_Values.begin(), m_Values.end());
    std::partial_sum(m_Sums.begin(), m_Sums.end(), m_Sums.begin());
  }

  /** Returns half of the value below which this share of the uptake lies, so that even tissue stays above it. */
  float
  FindFloor(double share) const
  {
    return m_Values[std::ranges::lower_bound(m_Sums, share * m_Sums.back()) - m_Sums.begin()] / 2;
  }

  std::size_t
  CountAbove(float floor) const
  {
    return m_Stride * (m_Values.end() - std::ranges::upper_bound(m_Values, floor));
  }

  float
  FindMedianAbove(float floor) const
  {
    return m_Values[m_Values.size() - 1 - CountAbove(floor) / m_Stride / 2];
  }

private:
  std::size_t         m_Stride{};
  std::vector<float>  m_Values;
  std::vector<double> m_Sums;
};

/** By default, a lesion is smaller than a brain in a scan of the head, and than a liver in any scan. A small image must
 * keep most of its voxels for the background. */
std::size_t
CountMostVoxels(const Grid & grid, double largest, std::size_t bodyVoxels, std::size_t knownVoxels)
{
  constexpr double      underBrain = 100;
  constexpr double      underLiver = 120;
  constexpr std::size_t lesionsPerBody = 6;
  const std::size_t     voxels = CountVoxels(grid.size);
  const auto            ball = [&](double diameter) {
    const double volume = Math::pi * std::pow(diameter, grid.dimension) / (2 * grid.dimension);
    return static_cast<std::size_t>(std::min(volume / VoxelVolume(grid), static_cast<double>(voxels)));
  };
  const std::size_t automatic =
    std::max(std::clamp(bodyVoxels / lesionsPerBody, ball(underBrain), ball(underLiver)), 2 * knownVoxels);
  return std::min(largest > 0 ? ball(largest) : automatic, voxels / 3);
}
} // namespace

Body
FindBody(const Raster & scan, double largest, std::size_t knownVoxels)
{
  const Census census(scan);
  Body         body{ census.FindFloor(FaintShare) };
  body.mostVoxels = CountMostVoxels(scan.grid, largest, census.CountAbove(census.FindFloor(AirShare)), knownVoxels);
  for (const double share : { AirShare, FaintShare })
  {
    // A body that is hardly larger than a lesion may be nothing but lesions.
    if (const float floor = census.FindFloor(share); census.CountAbove(floor) > 2 * body.mostVoxels)
    {
      body.median = census.FindMedianAbove(floor);
      body.floor = std::max(body.floor, body.median / 4);
      break;
    }
  }
  return body;
}
} // namespace itk::lot
