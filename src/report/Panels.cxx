#include "report/Panels.h"

#include "base/Text.h"
#include "prepare/Moments.h"
#include "report/Arrows.h"
#include "report/ColourScale.h"
#include "report/SliceTable.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
constexpr double PanelGap = 4;

/** Returns the values that the slices show, of the panels' images or of their overlays. */
std::vector<float>
GatherShown(const std::vector<Panel> & panels, const std::vector<Slice> & slices, bool ofOverlays)
{
  std::vector<float> shown;
  for (const Panel & panel : panels)
  {
    const std::vector<float> & values = ofOverlays ? panel.overlay : panel.image.values;
    for (const Slice & slice : slices)
    {
      for (const auto & voxel : slice.voxels)
      {
        if (voxel && !values.empty())
        {
          shown.push_back(values[*voxel]);
        }
      }
    }
  }
  return shown;
}

/** Returns the sides of the pixels at which a region ends. */
std::vector<Box>
TraceEdge(const std::vector<bool> & region, const Slice & slice, const Box & box)
{
  const double     width = box.width / static_cast<double>(slice.columns);
  const double     height = box.height / static_cast<double>(slice.rows);
  const auto       isInside = [&](std::size_t pixel) { return slice.voxels[pixel] && region[*slice.voxels[pixel]]; };
  std::vector<Box> strokes;
  ForEachVoxel({ slice.columns, slice.rows, 1 }, [&](std::size_t pixel, const Shape & index) {
    const double x = box.x + width * ToPoint(index)[0];
    const double y = box.y + height * ToPoint(index)[1];
    if (index[0] > 0 && isInside(pixel) != isInside(pixel - 1))
    {
      strokes.push_back({ x, y, 0, height });
    }
    if (index[1] > 0 && isInside(pixel) != isInside(pixel - slice.columns))
    {
      strokes.push_back({ x, y, width, 0 });
    }
  });
  return strokes;
}

class PanelPainter
{
public:
  PanelPainter(const std::vector<Panel> & panels, const PanelStyle & style)
    : m_Panels(panels)
    , m_Style(style)
    , m_Grid(panels[0].image.grid)
    , m_Slices(MakeSlices(m_Grid, style.centre ? *style.centre : MeasureMoments(ToDensity(panels[0].image)).centre))
    , m_Greys(ColourScale::Kind::Grey, GatherShown(panels, m_Slices, false))
    , m_Colours(ColourScale::Kind::Diverging, GatherShown(panels, m_Slices, true), style.leastOverlayTop)
    , m_HasOverlay(std::ranges::any_of(panels, [](const Panel & panel) { return !panel.overlay.empty(); }))
  {}

  /** Each panel is a column, and each plane a row. */
  std::string
  DrawAll() const
  {
    if (m_Panels.size() == 1)
    {
      return DrawOne(m_Panels[0]);
    }
    constexpr double widestColumn = 250;
    constexpr double tallestColumn = 800;
    const double     margin = m_Grid.dimension == 3 ? LineHeight : PanelGap;
    const double     count = static_cast<double>(m_Panels.size());
    double           widest = 0;
    double           height = 0;
    for (const Slice & slice : m_Slices)
    {
      widest = std::max(widest, slice.extent.width);
      height += slice.extent.height;
    }
    const double column = std::min(widestColumn, (SheetWidth - margin) / count - PanelGap);
    const double zoom = std::min(column / widest, tallestColumn / height);

    Svg          svg;
    Box          pictures{ 0, 0, margin + count * (column + PanelGap) };
    const double top = DrawHeading(svg, m_Style.title, m_Style.notice, pictures.width + ColourScale::BarWidth, true);
    pictures.y = top + DrawTitles(svg, { margin, top, column });
    double left = margin;
    for (const Panel & panel : m_Panels)
    {
      std::vector<Cell> cells;
      pictures.height = 0;
      for (const Slice & slice : m_Slices)
      {
        const Box box{
          left, pictures.y + pictures.height, column, std::max(3 * LineHeight, zoom * slice.extent.height)
        };
        cells.push_back({ static_cast<const Plane &>(slice), box, slice.extent, zoom });
        pictures.height += box.height + PanelGap;
      }
      DrawPanel(svg, panel, cells);
      for (std::size_t row = 0; row < cells.size() && left == margin; ++row)
      {
        const Box & box = cells[row].box;
        LabelCell(svg, cells[row], "", MarkInk);
        svg.AddText(
          margin - PanelGap, box.y + box.height / 2, NameLevel(m_Slices[row], m_Grid), "middle", "white", true);
      }
      left += column + PanelGap;
    }
    return Finish(svg, pictures, zoom);
  }

  /** The planes lie side by side. */
  std::string
  DrawOne(const Panel & panel) const
  {
    Box          room{ PanelGap, 0, SheetWidth, m_Grid.dimension == 3 ? 250.0 : 200.0 };
    const Cell   last = LayOutRow(m_Slices, room).back();
    const double width = last.box.x + last.box.width;
    Svg          svg;
    room.y = DrawHeading(svg, m_Style.title, m_Style.notice, width + ColourScale::BarWidth, true) + LineHeight;
    svg.AddText(width / 2, room.y - 2 * PanelGap, Shorten(panel.title, width), "middle", "white");
    const std::vector<Cell> cells = LayOutRow(m_Slices, room);
    DrawPanel(svg, panel, cells);
    for (std::size_t index = 0; index < cells.size(); ++index)
    {
      const Box & box = cells[index].box;
      LabelCell(svg, cells[index], "", MarkInk);
      svg.AddText(box.x + box.width / 2,
                  box.y + box.height + LineHeight - PanelGap,
                  NameLevel(m_Slices[index], m_Grid),
                  "middle",
                  "white");
    }
    return Finish(
      svg, { 0, room.y, width, last.box.height + PanelGap + (m_Grid.dimension == 3 ? LineHeight : 0) }, last.zoom);
  }

  std::string
  Tabulate() const
  {
    SliceTable table(m_Slices);
    for (const Panel & panel : m_Panels)
    {
      for (const Slice & slice : m_Slices)
      {
        table.Add(panel.title, slice, panel.overlay.empty() ? panel.image.values : panel.overlay);
      }
    }
    return table.GetText();
  }

private:
  /** This shows on both black and white. */
  static constexpr const char * MarkInk = "#f0b400";

  /** Writes each panel's title above its column, of which the first is given. Returns their height. */
  double
  DrawTitles(Svg & svg, Box column) const
  {
    constexpr double leading = 15;
    double           height = 0;
    for (const Panel & panel : m_Panels)
    {
      double baseline = 0;
      for (const std::string & line : BreakLines(panel.title, column.width))
      {
        baseline += leading;
        svg.AddText(column.x + column.width / 2, column.y + baseline, line, "middle", "white");
      }
      height = std::max(height, baseline);
      column.x += column.width + PanelGap;
    }
    return height + 2 * PanelGap;
  }

  ArrowPainter
  MakeArrows(const Panel & panel, double zoom) const
  {
    constexpr double faintShare = 0.15;
    return { panel, m_Slices, faintShare * m_Greys.GetTop(), zoom };
  }

  void
  DrawPanel(Svg & svg, const Panel & panel, const std::vector<Cell> & cells) const
  {
    const double dimming = m_HasOverlay ? 0.7 : 1;
    for (std::size_t index = 0; index < cells.size(); ++index)
    {
      const Slice &             slice = m_Slices[index];
      const Box                 box = cells[index].Place(slice.extent);
      std::vector<std::uint8_t> greys(slice.voxels.size());
      std::vector<Tint>         tints(panel.overlay.empty() ? 0 : greys.size());
      for (std::size_t pixel = 0; pixel < greys.size(); ++pixel)
      {
        const auto voxel = slice.voxels[pixel];
        greys[pixel] = static_cast<std::uint8_t>(dimming * m_Greys(voxel ? panel.image.values[*voxel] : 0)[0]);
        if (voxel && !tints.empty() && panel.overlay[*voxel] != 0)
        {
          tints[pixel] = m_Colours(panel.overlay[*voxel]);
        }
      }
      svg.AddPixels(box, slice.columns, greys);
      if (!tints.empty())
      {
        svg.AddPixels(box, slice.columns, tints);
      }
      if (!m_Style.outlined.empty())
      {
        svg.AddStrokes(TraceEdge(m_Style.outlined, slice, box), "#ff5040", 1);
      }
      if (!panel.arrows.empty())
      {
        MakeArrows(panel, cells[index].zoom).Draw(svg, cells[index], slice);
      }
    }
  }

  /** Adds the colour bar and the arrows' key. Every slide has both, so that all are of one size. */
  std::string
  Finish(Svg & svg, const Box & pictures, double zoom) const
  {
    double width = pictures.width + ColourScale::BarWidth;
    double bottom = pictures.y + (m_HasOverlay ? m_Colours : m_Greys).DrawBeside(svg, pictures, m_Style.unit, "white");
    for (const Panel & panel : m_Panels)
    {
      if (!panel.arrows.empty())
      {
        bottom += LineHeight;
        width =
          std::max(width, MakeArrows(panel, zoom).DrawKey(svg, 2 * PanelGap, bottom - 2 * PanelGap, m_Style.arrowsPer));
      }
    }
    return svg.Finish(width, bottom, "black");
  }

  const std::vector<Panel> & m_Panels;
  const PanelStyle &         m_Style;
  Grid                       m_Grid;
  std::vector<Slice>         m_Slices;
  ColourScale                m_Greys;
  ColourScale                m_Colours;
  bool                       m_HasOverlay;
};
} // namespace

Figure
DrawPanels(const std::string &        name,
           const std::string &        caption,
           const std::vector<Panel> & panels,
           const PanelStyle &         style)
{
  const PanelPainter painter(panels, style);
  Figure             figure{ name, caption, painter.DrawAll(), painter.Tabulate() };
  if (style.slides)
  {
    std::ranges::transform(
      panels, std::back_inserter(figure.frames), [&](const Panel & panel) { return painter.DrawOne(panel); });
  }
  return figure;
}

std::string
NameDeviations(int deviations)
{
  return deviations == 0 ? "mean" : Text(deviations > 0 ? "+" : "", deviations, " SD");
}
} // namespace itk::lot
