#ifndef lot_report_Sheet_h
#define lot_report_Sheet_h

#include "report/Slice.h"

namespace itk::lot
{
/** A Cell is the part of a figure in which one plane is shown. */
struct Cell
{
  Plane plane;
  Box   box;
  /** The physical extent is centred in the box, and the zoom is the length on the page of one physical unit. */
  Box    extent;
  double zoom{};

  /** Takes a physical extent to the page. */
  Box
  Place(const Box & physical) const
  {
    return { box.x + box.width / 2 + zoom * (physical.x - extent.x - extent.width / 2),
             box.y + box.height / 2 + zoom * (physical.y - extent.y - extent.height / 2),
             zoom * physical.width,
             zoom * physical.height };
  }

  Box
  Place(const Triple & point) const
  {
    const auto [x, y] = plane.Flatten(point);
    return Place(Box{ x, y });
  }
};

/** The pictures of a figure are at most this wide together. */
constexpr double SheetWidth = 880;
constexpr double LineHeight = 20;

/** Breaks text between words, and shortens any word that is too wide alone. */
std::vector<std::string>
BreakLines(const std::string & text, double width);

/** Returns cells of one height and one zoom, side by side, that fill no more than the room. */
std::vector<Cell>
LayOutRow(const std::vector<Slice> & slices, const Box & room);

/** Writes the anatomical directions in a cell's upper corners, and a label in a lower one. */
void
LabelCell(Svg & svg, const Cell & cell, const std::string & label, const char * ink);

/** Writes a title and a notice, each if there is one, broken into lines of this width. Returns their height. */
double
DrawHeading(Svg & svg, const std::string & title, const std::string & notice, double width, bool isOnBlack);
} // namespace itk::lot

#endif
