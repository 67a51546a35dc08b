#include "report/StatisticFigures.h"

#include "base/Text.h"
#include "report/SliceTable.h"
#include "report/StatisticPainter.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
constexpr std::size_t MontageColumns = 6;
constexpr std::size_t MontageRows = 3;

/** Returns the slice of the values. */
Slice
DrawLayers(Svg & svg, const StatisticPainter & painter, const Cell & cell, double level)
{
  Slice slice = painter.SliceValues(cell.plane, level);
  painter.DrawUnderlay(svg, cell, level);
  painter.DrawValues(svg, cell, slice);
  return slice;
}

/** The lines stop short of the point, so as not to hide it. */
void
DrawCrosshair(Svg & svg, const Cell & cell, const Triple & point)
{
  constexpr double gap = 7;
  const Box        place = cell.Place(point);
  const Box        box = cell.Place(cell.extent);
  svg.AddStrokes({ { place.x - gap, place.y, std::min(0.0, box.x + 2 * gap - place.x), 0 },
                   { place.x + gap, place.y, std::max(0.0, box.x + box.width - 2 * gap - place.x), 0 },
                   { place.x, place.y - gap, 0, std::min(0.0, box.y + LineHeight + gap - place.y) },
                   { place.x, place.y + gap, 0, std::max(0.0, box.y + box.height - LineHeight - gap - place.y) } },
                 "white",
                 0.6);
}

/** The levels are evenly spaced layers of the values, of which the nearest to each peak moves onto it. */
std::vector<double>
ChooseLevels(const StatisticPainter & painter)
{
  // The ends of the lattice are its empty margins, so the levels need span only this share of it.
  constexpr double  spannedShare = 0.7;
  const Grid &      lattice = painter.GetValueLattice();
  const std::size_t layers = lattice.size[2];
  const auto        stride =
    static_cast<std::size_t>(std::ceil(spannedShare * static_cast<double>(layers) / (MontageColumns * MontageRows)));
  std::size_t count = std::min((layers + stride - 1) / stride, MontageColumns * MontageRows);
  // A last row that is mostly empty is left out.
  if (count > MontageColumns && count % MontageColumns < MontageColumns / 2)
  {
    count -= count % MontageColumns;
  }
  const std::size_t   first = (layers - 1 - stride * (count - 1)) / 2;
  std::vector<double> levels(count);
  for (std::size_t index = 0; index < count; ++index)
  {
    levels[index] = lattice.origin[2] + lattice.spacing[2] * static_cast<double>(first + stride * index);
  }
  std::vector<bool> isTaken(count);
  for (const Triple & peak : painter.GetPeaks())
  {
    const auto nearest = std::ranges::min_element(
      levels, [&](double one, double other) { return std::abs(one - peak[2]) < std::abs(other - peak[2]); });
    if (const auto index = static_cast<std::size_t>(nearest - levels.begin()); !isTaken[index])
    {
      *nearest = peak[2];
      isTaken[index] = true;
    }
  }
  return levels;
}
} // namespace

Figure
DrawPeakSlices(const std::string & name, const std::string & caption, const StatisticMap & map)
{
  constexpr std::size_t    mostRows = 3;
  const Grid &             grid = map.values.grid;
  const bool               isVolume = grid.dimension == 3;
  const StatisticPainter   painter(map);
  const std::vector<Plane> planes = ListPlanes(grid.dimension);
  const std::size_t        rows = isVolume ? std::min(mostRows, painter.GetPeaks().size()) : 1;

  Box          room{ rows > 1 ? LineHeight : 0, 0, SheetWidth - LineHeight, rows > 1 ? 240.0 : 330.0 };
  const Box    last = painter.LayOut(planes, room).back().box;
  Svg          svg;
  const double top = DrawHeading(svg, map.title, map.notice, last.x + last.width + ColourScale::BarWidth, true);
  SliceTable   table({ painter.SliceValues(planes.front(), 0), painter.SliceValues(planes.back(), 0) });
  room.y = top;
  for (std::size_t row = 0; row < rows; ++row)
  {
    const Triple & peak = painter.GetPeaks()[row];
    for (const Cell & cell : painter.LayOut(planes, room))
    {
      const Slice slice = DrawLayers(svg, painter, cell, peak[cell.plane.GetNormal()]);
      table.Add(NameLevel(slice, grid), slice, map.values.values);
      LabelCell(svg, cell, NameLevel(slice, grid), "white");
      if (!isVolume)
      {
        painter.NumberPeaks(svg, cell, "white");
      }
      else if (!map.peaks.empty())
      {
        DrawCrosshair(svg, cell, peak);
      }
    }
    svg.AddText(LineHeight / 2, room.y + last.height / 2, rows > 1 ? Text(row + 1) : "", "middle", "white");
    room.y += last.height;
  }
  return { name, caption, painter.Finish(svg, { 0, top, last.x + last.width, room.y - top }, true), table.GetText() };
}

Figure
DrawMontage(const std::string & name, const std::string & caption, const StatisticMap & map)
{
  const Grid & grid = map.values.grid;
  if (grid.dimension == 2)
  {
    return DrawPeakSlices(name, caption, map);
  }
  constexpr double          tallest = 220;
  const StatisticPainter    painter(map);
  const std::vector<double> levels = ChooseLevels(painter);
  const std::vector<Plane>  planes(std::min(levels.size(), MontageColumns), ListPlanes(3)[0]);

  Box          room{ 0, 0, SheetWidth, tallest };
  const Box    last = painter.LayOut(planes, room).back().box;
  Svg          svg;
  const double top = DrawHeading(svg, map.title, map.notice, last.x + last.width + ColourScale::BarWidth, true);
  SliceTable   table({ painter.SliceValues(planes[0], 0) });
  room.y = top;
  for (std::size_t first = 0; first < levels.size(); first += planes.size())
  {
    std::vector<Cell> cells = painter.LayOut(planes, room);
    for (std::size_t column = 0; column < std::min(cells.size(), levels.size() - first); ++column)
    {
      Cell &      cell = cells[column];
      const Slice slice = DrawLayers(svg, painter, cell, levels[first + column]);
      table.Add(NameLevel(slice, grid), slice, map.values.values);
      svg.AddText(cell.box.x + cell.box.width / 2,
                  room.y + last.height + LineHeight / 2,
                  NameLevel(slice, grid),
                  "middle",
                  "white");
      if (column == 0)
      {
        LabelCell(svg, cell, "", "white");
      }
    }
    room.y += last.height + LineHeight;
  }
  return { name, caption, painter.Finish(svg, { 0, top, last.x + last.width, room.y - top }, true), table.GetText() };
}
} // namespace itk::lot
