#include "report/StatisticFigures.h"

#include "report/SliceTable.h"
#include "report/StatisticPainter.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** Calls visit(pixel, voxel) for each voxel behind each pixel. */
template <typename TVisit>
void
LookThrough(const Raster & image, const Grid & lattice, const Plane & plane, const TVisit & visit)
{
  const Affine toGrid = IndexToIndex(lattice, image.grid);
  ForEachVoxel(lattice.size, [&](std::size_t, const Shape & index) {
    if (const auto voxel = FindNearestVoxel(image.grid.size, toGrid(ToPoint(index))))
    {
      const std::size_t row = plane.down == 2 ? lattice.size[2] - 1 - index[2] : index[plane.down];
      visit(row * lattice.size[plane.across] + index[plane.across], *voxel);
    }
  });
}

/** Returns the strokes along which pixels that fill the box cross a level, by marching squares. */
std::vector<Box>
TraceContour(const std::vector<double> & pixels, const Shape & shape, double level, const Box & box)
{
  // A square's corners go round it. Pixels outside the picture count as zero, so that contours close.
  constexpr std::array<Shape, 5> corners{ { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } } };
  const double                   width = box.width / ToPoint(shape)[0];
  const double                   height = box.height / ToPoint(shape)[1];
  std::vector<Box>               strokes;
  ForEachVoxel({ shape[0] + 1, shape[1] + 1, 1 }, [&](std::size_t, const Shape & square) {
    const auto locate = [&](const Shape & corner) {
      const Triple index{ ToPoint(square)[0] + ToPoint(corner)[0] - 1, ToPoint(square)[1] + ToPoint(corner)[1] - 1, 0 };
      const auto   pixel = FindNearestVoxel(shape, index);
      return Triple{ box.x + width * (index[0] + 0.5),
                     box.y + height * (index[1] + 0.5),
                     (pixel ? pixels[*pixel] : 0) - level };
    };
    bool isOpen = false;
    for (std::size_t side = 0; side + 1 < corners.size(); ++side)
    {
      const Triple from = locate(corners[side]);
      const Triple to = locate(corners[side + 1]);
      if ((from[2] > 0) == (to[2] > 0))
      {
        continue;
      }
      const double share = from[2] / (from[2] - to[2]);
      const double x = from[0] + share * (to[0] - from[0]);
      const double y = from[1] + share * (to[1] - from[1]);
      if (isOpen)
      {
        strokes.back().width = x - strokes.back().x;
        strokes.back().height = y - strokes.back().y;
      }
      else
      {
        strokes.push_back({ x, y });
      }
      isOpen = !isOpen;
    }
  });
  return strokes;
}

/** Draws the underlay as a faint radiograph, with a line around it. */
void
DrawSilhouette(Svg & svg, const Cell & cell, const Raster & underlay, const StatisticPainter & painter)
{
  constexpr double    outlineShare = 0.25;
  constexpr double    darkest = 45;
  const Grid &        lattice = painter.GetUnderlayLattice();
  const Shape         shape{ lattice.size[cell.plane.across], lattice.size[cell.plane.down], 1 };
  std::vector<double> highest(CountVoxels(shape));
  std::vector<double> sums(highest.size());
  LookThrough(underlay, lattice, cell.plane, [&](std::size_t pixel, std::size_t voxel) {
    if (const double share = underlay.values[voxel] / painter.GetUnderlayTop(); share > 0)
    {
      highest[pixel] = std::max(highest[pixel], std::min(share, 1.0));
      sums[pixel] += std::min(share, 1.0);
    }
  });
  const double              densest = std::max(1.0, *std::ranges::max_element(sums));
  std::vector<std::uint8_t> greys(sums.size());
  std::ranges::transform(sums, greys.begin(), [&](double sum) {
    return static_cast<std::uint8_t>(255 - std::floor(darkest * sum / densest));
  });
  const Box box = cell.Place(MeasureExtent(lattice, cell.plane));
  svg.AddPixels(box, shape[0], greys);
  svg.AddStrokes(TraceContour(highest, shape, outlineShare, box), "#333", 1.2);
}
} // namespace

Figure
DrawProjection(const std::string & name, const std::string & caption, const StatisticMap & map)
{
  const StatisticPainter   painter(map);
  const std::vector<Plane> planes = ListPlanes(map.values.grid.dimension);
  Box                      room{ 0, 0, SheetWidth, 330 };
  const Box                last = painter.LayOut(planes, room).back().box;
  Svg                      svg;
  SliceTable               table({ painter.SliceValues(planes.front(), 0), painter.SliceValues(planes.back(), 0) });
  room.y = DrawHeading(svg, map.title, map.notice, last.x + last.width + ColourScale::BarWidth, false);
  for (const Cell & cell : painter.LayOut(planes, room))
  {
    DrawSilhouette(svg, cell, map.underlay, painter);
    Slice largest = painter.SliceValues(cell.plane, 0);
    std::ranges::fill(largest.voxels, std::nullopt);
    std::vector<float> sizes(largest.voxels.size());
    LookThrough(map.values, painter.GetValueLattice(), cell.plane, [&](std::size_t pixel, std::size_t voxel) {
      if (const float size = std::abs(map.values.values[voxel]); size > sizes[pixel])
      {
        sizes[pixel] = size;
        largest.voxels[pixel] = voxel;
      }
    });
    painter.DrawValues(svg, cell, largest);
    painter.NumberPeaks(svg, cell, "#222");
    LabelCell(svg, cell, "", "#222");
    table.Add("projection", largest, map.values.values);
  }
  return {
    name, caption, painter.Finish(svg, { 0, room.y, last.x + last.width, last.height }, false), table.GetText()
  };
}
} // namespace itk::lot
