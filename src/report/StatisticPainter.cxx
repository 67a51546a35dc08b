#include "report/StatisticPainter.h"

#include "base/Text.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
bool
IsDrawn(float value)
{
  return value != 0 && !std::isnan(value);
}

/** Bounds are the corners of a box along the world's axes. */
struct Bounds
{
  Triple low{ INFINITY, INFINITY, INFINITY };
  Triple high{ -INFINITY, -INFINITY, -INFINITY };

  template <typename TTest>
  void
  Include(const Raster & image, const TTest & isSeen)
  {
    const Affine toWorld = IndexToWorld(image.grid);
    ForEachVoxel(image.grid.size, [&](std::size_t voxel, const Shape & index) {
      if (isSeen(image.values[voxel]))
      {
        const Triple point = toWorld(ToPoint(index));
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
          low[axis] = std::min(low[axis], point[axis]);
          high[axis] = std::max(high[axis], point[axis]);
        }
      }
    });
  }
};

/** Keeps the voxels whose centres lie in the frame, which is a grid of one voxel, or else the nearest. */
Grid
CropLattice(Grid lattice, const Grid & frame)
{
  for (std::size_t axis = 0; axis < frame.dimension; ++axis)
  {
    const double end = ToPoint(lattice.size)[axis] - 1;
    const double centre = (frame.origin[axis] - lattice.origin[axis]) / lattice.spacing[axis];
    const double half = frame.spacing[axis] / lattice.spacing[axis] / 2;
    const double first = std::clamp(std::ceil(centre - half), 0.0, end);
    lattice.size[axis] = static_cast<std::size_t>(std::clamp(std::floor(centre + half), first, end) - first) + 1;
    lattice.origin[axis] += first * lattice.spacing[axis];
  }
  return lattice;
}
} // namespace

StatisticPainter::StatisticPainter(const StatisticMap & map)
  : m_Map(map)
  , m_Greys(ColourScale::Kind::Grey, map.underlay.values)
  , m_Colours(map.isUnthresholded ? ColourScale::Kind::Fading : ColourScale::Kind::Solid,
              map.values.values,
              map.leastTop)
{
  constexpr double faintShare = 0.1;
  constexpr double marginShare = 0.07;
  Bounds           bounds;
  bounds.Include(map.underlay, [&](float value) { return value > faintShare * m_Greys.GetTop(); });
  bounds.Include(map.values, IsDrawn);
  if (bounds.low[0] > bounds.high[0])
  {
    bounds.Include(map.values, [](float) { return true; });
  }
  m_Frame = { map.values.grid.dimension };
  for (std::size_t axis = 0; axis < m_Frame.dimension; ++axis)
  {
    m_Frame.origin[axis] = (bounds.low[axis] + bounds.high[axis]) / 2;
    m_Frame.spacing[axis] =
      (1 + 2 * marginShare) * (bounds.high[axis] - bounds.low[axis]) + LargestSpacing(map.values.grid);
  }
  m_UnderlayLattice = CropLattice(MakeLattice(map.underlay.grid), m_Frame);
  m_ValueLattice = CropLattice(MakeLattice(map.values.grid), m_Frame);

  const std::vector<float> & values = map.values.values;
  const auto                 largest = std::ranges::max_element(values, [](float first, float second) {
    return IsDrawn(second) && (!IsDrawn(first) || std::abs(first) < std::abs(second));
  });
  m_HasValues = IsDrawn(*largest);
  std::ranges::transform(map.peaks, std::back_inserter(m_Peaks), ToRas);
  if (m_Peaks.empty())
  {
    const Shape index = ToIndex(map.values.grid.size, static_cast<std::size_t>(largest - values.begin()));
    m_Peaks.push_back(m_HasValues ? IndexToWorld(map.values.grid)(ToPoint(index)) : m_Frame.origin);
  }
}

Slice
StatisticPainter::SliceValues(const Plane & plane, double level) const
{
  return MakeSlice(m_Map.values.grid, m_ValueLattice, plane, level);
}

std::vector<Cell>
StatisticPainter::LayOut(const std::vector<Plane> & planes, const Box & room) const
{
  std::vector<Slice> frames(planes.size());
  std::ranges::transform(
    planes, frames.begin(), [&](const Plane & plane) { return MakeSlice(m_Frame, m_Frame, plane, 0); });
  return LayOutRow(frames, room);
}

void
StatisticPainter::DrawUnderlay(Svg & svg, const Cell & cell, double level) const
{
  // The colours stand out better on a grey that stops short of white.
  constexpr double          dimming = 0.85;
  const Slice               slice = MakeSlice(m_Map.underlay.grid, m_UnderlayLattice, cell.plane, level);
  std::vector<std::uint8_t> greys(slice.voxels.size());
  std::ranges::transform(slice.voxels, greys.begin(), [&](const auto & voxel) {
    return static_cast<std::uint8_t>(dimming * m_Greys(voxel ? m_Map.underlay.values[*voxel] : 0)[0]);
  });
  svg.AddPixels(cell.Place(slice.extent), slice.columns, greys);
}

void
StatisticPainter::DrawValues(Svg & svg, const Cell & cell, const Slice & slice) const
{
  // Viewers blur what they enlarge, so each voxel is repeated to keep its edges.
  const Box         box = cell.Place(slice.extent);
  const auto        across = static_cast<std::size_t>(std::ceil(box.width / static_cast<double>(slice.columns)));
  const auto        down = static_cast<std::size_t>(std::ceil(box.height / static_cast<double>(slice.rows)));
  const Shape       shape{ slice.columns * across, slice.rows * down, 1 };
  std::vector<Tint> tints(CountVoxels(shape));
  bool              isEmpty = true;
  ForEachVoxel(shape, [&](std::size_t pixel, const Shape & index) {
    if (const auto voxel = slice.voxels[index[1] / down * slice.columns + index[0] / across];
        voxel && IsDrawn(m_Map.values.values[*voxel]))
    {
      tints[pixel] = m_Colours(m_Map.values.values[*voxel]);
      isEmpty = false;
    }
  });
  if (!isEmpty)
  {
    svg.AddPixels(box, shape[0], tints);
  }
}

void
StatisticPainter::NumberPeaks(Svg & svg, const Cell & cell, const char * ink) const
{
  constexpr std::size_t most = 9;
  constexpr double      reach = 22;
  for (std::size_t peak = 0; peak < std::min(most, m_Map.peaks.size()); ++peak)
  {
    const Box place = cell.Place(m_Peaks[peak]);
    svg.AddStrokes({ { place.x, place.y, reach, -reach } }, ink, 1);
    svg.AddText(place.x + reach + 1, place.y - reach, Text(peak + 1), "start", ink);
  }
}

std::string
StatisticPainter::Finish(Svg & svg, const Box & pictures, bool isOnBlack) const
{
  const double height =
    m_HasValues ? m_Colours.DrawBeside(svg, pictures, m_Map.unit, isOnBlack ? "white" : "#222") : pictures.height;
  return svg.Finish(pictures.width + ColourScale::BarWidth, pictures.y + height, isOnBlack ? "black" : "white");
}
} // namespace itk::lot
