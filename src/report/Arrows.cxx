#include "report/Arrows.h"

#include "base/Text.h"
#include "report/ColourScale.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** These are lengths on the page. */
constexpr double ArrowSpacing = 10;
constexpr double LongestArrow = 28;
} // namespace

ArrowPainter::ArrowPainter(const Panel & panel, const std::vector<Slice> & slices, double faint, double zoom)
  : m_Panel(panel)
  , m_Faint(faint)
  , m_Zoom(zoom)
{
  // With this limit, a trifling displacement still looks trifling.
  constexpr double mostMagnification = 20;
  double           longest = LongestArrow / zoom / mostMagnification;
  for (const Slice & slice : slices)
  {
    for (std::size_t pixel = 0; pixel < slice.voxels.size(); ++pixel)
    {
      const auto [right, down] = GetVector(slice, pixel);
      longest = std::max(longest, std::hypot(right, down));
    }
  }
  m_Magnification = RoundStepDown(std::max(1.0, LongestArrow / zoom / longest));
}

std::array<double, 2>
ArrowPainter::GetVector(const Slice & slice, std::size_t pixel) const
{
  Triple vector{};
  if (const auto voxel = slice.voxels[pixel]; voxel && m_Panel.image.values[*voxel] > m_Faint)
  {
    for (const std::size_t axis : { slice.across, slice.down })
    {
      vector[axis] = m_Panel.arrows[axis * m_Panel.image.values.size() + *voxel];
    }
  }
  return slice.Flatten(vector);
}

void
ArrowPainter::Draw(Svg & svg, const Cell & cell, const Slice & slice) const
{
  constexpr double shortest = 1.5;
  const Box        box = cell.Place(slice.extent);
  const double     side = box.width / static_cast<double>(slice.columns);
  const auto       stride = static_cast<std::size_t>(std::ceil(ArrowSpacing / side));
  const double     scale = m_Zoom * m_Magnification;
  ForEachVoxel({ slice.columns, slice.rows, 1 }, [&](std::size_t pixel, const Shape & index) {
    if (const auto [right, down] = GetVector(slice, pixel); index[0] % stride == stride / 2 &&
                                                            index[1] % stride == stride / 2 &&
                                                            scale * std::hypot(right, down) > shortest)
    {
      svg.AddArrow(box.x + side * (ToPoint(index)[0] + 0.5),
                   box.y + side * (ToPoint(index)[1] + 0.5),
                   scale * right,
                   scale * down);
    }
  });
}

double
ArrowPainter::DrawKey(Svg & svg, double x, double y, const std::string & per) const
{
  constexpr double  gap = 6;
  const double      scale = m_Zoom * m_Magnification;
  const double      length = RoundStepDown(LongestArrow / scale);
  const std::string text =
    Text(Rounded(length),
         " mm ",
         per,
         m_Magnification > 1 ? Text(" (drawn ", m_Magnification, " times as long)") : " (to scale)");
  svg.AddArrow(x, y - 4, scale * length, 0);
  svg.AddText(x + scale * length + gap, y, text, "start", "white");
  return x + scale * length + 2 * gap + EstimateWidth(text);
}
} // namespace itk::lot
