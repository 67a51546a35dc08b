#include "report/Sheet.h"

#include <algorithm>
#include <sstream>

namespace itk::lot
{
std::vector<std::string>
BreakLines(const std::string & text, double width)
{
  std::vector<std::string> lines;
  std::istringstream       words(text);
  for (std::string word; words >> word;)
  {
    if (lines.empty() || EstimateWidth(lines.back()) + EstimateWidth(word) > width)
    {
      lines.push_back(Shorten(word, width));
    }
    else
    {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

std::vector<Cell>
LayOutRow(const std::vector<Slice> & slices, const Box & room)
{
  constexpr double narrowest = 70;
  double           width = 0;
  double           height = 0;
  for (const Slice & slice : slices)
  {
    width += slice.extent.width;
    height = std::max(height, slice.extent.height);
  }
  const double      zoom = std::min(room.width / width, room.height / height);
  std::vector<Cell> cells;
  double            left = room.x;
  for (const Slice & slice : slices)
  {
    const Box box{ left, room.y, std::max(narrowest, zoom * slice.extent.width), std::max(narrowest, zoom * height) };
    cells.push_back({ static_cast<const Plane &>(slice), box, slice.extent, zoom });
    left += box.width;
  }
  return cells;
}

void
LabelCell(Svg & svg, const Cell & cell, const std::string & label, const char * ink)
{
  constexpr double inset = 6;
  constexpr double baseline = 14;
  const Box &      box = cell.box;
  // The marks stand back from the edges, so that those of neighbouring cells are not read together.
  const double margin = std::max(inset, 0.06 * box.width);
  svg.AddText(box.x + margin, box.y + baseline, cell.plane.marks[0], "start", ink);
  svg.AddText(box.x + box.width - margin, box.y + baseline, cell.plane.marks[1], "end", ink);
  svg.AddText(box.x + margin, box.y + box.height - inset, label, "start", ink);
}

double
DrawHeading(Svg & svg, const std::string & title, const std::string & notice, double width, bool isOnBlack)
{
  constexpr double inset = 6;
  double           height = 0;
  const auto       write = [&](const std::string & text, const char * ink) {
    for (const std::string & line : BreakLines(text, width - 2 * inset))
    {
      height += LineHeight;
      svg.AddText(inset, height - inset / 2, line, "start", ink);
    }
  };
  write(title, isOnBlack ? "white" : "#222");
  write(notice, isOnBlack ? "#ffd24d" : "#b3261e");
  return height + inset;
}
} // namespace itk::lot
