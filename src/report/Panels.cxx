#include "report/Panels.h"

#include "base/Error.h"
#include "io/tables/CsvWriter.h"
#include "prepare/Moments.h"
#include "report/Slice.h"
#include "report/Svg.h"
#include "statistics/Gram.h"

namespace itk::lot
{
namespace
{
constexpr double Gap = 4;
constexpr double TitleHeight = 22;
constexpr double BarWidth = 100;

Colour
Mix(const Colour & from, const Colour & to, double share)
{
  Colour mixed{};
  std::transform(from.begin(),
                 from.end(),
                 to.begin(),
                 mixed.begin(),
                 [share = std::clamp(share, 0.0, 1.0)](double low, double high) {
                   return static_cast<std::uint8_t>(low + share * (high - low));
                 });
  return mixed;
}

Colour
Grey(double share)
{
  return Mix({ 0, 0, 0 }, { 255, 255, 255 }, share);
}

/** Blue for loss, through white, to red for gain. */
Colour
Diverging(double share)
{
  return Mix({ 250, 250, 250 }, share < 0 ? Colour{ 20, 80, 190 } : Colour{ 200, 25, 30 }, std::abs(share));
}

class PanelPainter
{
public:
  PanelPainter(const std::vector<Panel> & panels, const PanelStyle & style)
    : m_Unit(style.unit)
    , m_Slices(MakeSlices(panels[0].image.grid,
                          style.centre ? *style.centre : MeasureMoments(ToDensity(panels[0].image)).centre))
    , m_OverlayTop(style.leastOverlayTop)
  {
    std::vector<double> values{ 1e-30 };
    for (const Panel & panel : panels)
    {
      for (const Slice & slice : m_Slices)
      {
        for (const auto & voxel : slice.voxels)
        {
          if (voxel && panel.image.values[*voxel] > 0)
          {
            values.push_back(panel.image.values[*voxel]);
          }
          m_OverlayTop =
            std::max<double>(m_OverlayTop, voxel && !panel.overlay.empty() ? std::abs(panel.overlay[*voxel]) : 0);
        }
      }
      m_HasOverlay = m_HasOverlay || !panel.overlay.empty();
    }
    m_Top = Quantile(values, 0.998);
  }

  /** Side by side, with a volume's planes one below another. One panel has its planes side by side instead. */
  std::string
  Draw(const std::vector<const Panel *> & panels) const
  {
    const bool   isSingle = panels.size() == 1;
    const double widest = static_cast<double>(std::max(m_Slices[0].columns, m_Slices.back().columns));
    const double side = std::min(m_Slices.size() == 1 && isSingle ? 190.0 : 250.0,
                                 880 / static_cast<double>(isSingle ? m_Slices.size() : panels.size()) - Gap);
    const double zoom = side / std::max(widest, static_cast<double>(m_Slices.back().rows) / 1.3);
    Svg          svg;
    Box          extent;
    for (const Panel * panel : panels)
    {
      const double left = extent.width;
      Box          box{ left, TitleHeight, 0, 0 };
      for (const Slice & slice : m_Slices)
      {
        box.width = zoom * static_cast<double>(slice.columns);
        box.height = zoom * static_cast<double>(slice.rows);
        const double inset = isSingle ? 0 : (zoom * widest - box.width) / 2;
        DrawSlice(svg, *panel, slice, { box.x + inset, box.y, box.width, box.height });
        extent.width = std::max(extent.width, box.x + box.width + Gap);
        extent.height = std::max(extent.height, box.y + box.height + Gap);
        (isSingle ? box.x : box.y) += (isSingle ? box.width : box.height) + Gap;
      }
      svg.AddText((left + extent.width) / 2, 15, panel->title);
    }
    extent.height = std::max(extent.height, 130.0);
    DrawBar(svg, { extent.width + 8, TitleHeight, 12, std::min(extent.height - TitleHeight - 8, 240.0) });
    return svg.Finish(extent.width + BarWidth, extent.height);
  }

  std::string
  Tabulate(const std::vector<Panel> & panels) const
  {
    std::vector<std::string> headers{ "panel", "plane", "row" };
    const std::size_t        widest = std::max(m_Slices[0].columns, m_Slices.back().columns);
    for (std::size_t column = 0; column < widest; ++column)
    {
      headers.push_back(Text("column_", column));
    }
    CsvWriter table(headers);
    for (const Panel & panel : panels)
    {
      for (const Slice & slice : m_Slices)
      {
        for (std::size_t row = 0; row < slice.rows; ++row)
        {
          table.Add(panel.title).Add(slice.name).Add(static_cast<double>(row));
          for (std::size_t column = 0; column < widest; ++column)
          {
            const auto voxel = column < slice.columns ? slice.voxels[row * slice.columns + column] : std::nullopt;
            table.Add(voxel ? (panel.overlay.empty() ? panel.image.values : panel.overlay)[*voxel] : NAN, 4);
          }
          table.EndRow();
        }
      }
    }
    return table.GetText();
  }

private:
  void
  DrawSlice(Svg & svg, const Panel & panel, const Slice & slice, const Box & box) const
  {
    std::vector<Colour> pixels(slice.voxels.size());
    std::transform(slice.voxels.begin(), slice.voxels.end(), pixels.begin(), [&](const auto & voxel) {
      const double grey = voxel ? panel.image.values[*voxel] / m_Top : 0;
      const double overlay = voxel && !panel.overlay.empty() ? panel.overlay[*voxel] : 0;
      return overlay != 0 ? Diverging(overlay / m_OverlayTop) : Grey(m_HasOverlay ? 0.7 * grey : grey);
    });
    svg.AddPixels(box, slice.columns, pixels);
    if (!panel.arrows.empty())
    {
      DrawArrows(svg, panel, slice, box);
    }
    svg.AddText(box.x + 3, box.y + 13, slice.marks[0], "start", "#f0b400");
    svg.AddText(box.x + box.width - 3, box.y + 13, slice.marks[1], "end", "#f0b400");
  }

  /** The longest in any plane spans one and a half of their spacing. */
  void
  DrawArrows(Svg & svg, const Panel & panel, const Slice & slice, const Box & box) const
  {
    const std::size_t voxels = panel.image.values.size();
    const auto        isShown = [&](std::size_t voxel) { return panel.image.values[voxel] > 0.15 * m_Top; };
    double            longest = 1e-30;
    for (const Slice & each : m_Slices)
    {
      for (const auto & voxel : each.voxels)
      {
        longest = std::max<double>(longest,
                                   voxel && isShown(*voxel) ? std::hypot(panel.arrows[each.across * voxels + *voxel],
                                                                         panel.arrows[each.down * voxels + *voxel])
                                                            : 0);
      }
    }
    const double zoom = box.width / static_cast<double>(slice.columns);
    const auto   spacing = static_cast<std::size_t>(std::ceil(11 / zoom));
    const double scale = 1.5 * static_cast<double>(spacing) * zoom / longest;
    ForEachVoxel({ slice.columns, slice.rows, 1 }, [&](std::size_t pixel, const Shape & index) {
      if (const auto voxel = slice.voxels[pixel];
          voxel && index[0] % spacing == spacing / 2 && index[1] % spacing == spacing / 2 && isShown(*voxel))
      {
        svg.AddArrow(box.x + zoom * (ToPoint(index)[0] + 0.5),
                     box.y + zoom * (ToPoint(index)[1] + 0.5),
                     scale * panel.arrows[slice.across * voxels + *voxel],
                     (slice.down == 2 ? -scale : scale) * panel.arrows[slice.down * voxels + *voxel]);
      }
    });
  }

  void
  DrawBar(Svg & svg, const Box & box) const
  {
    std::vector<Colour> ramp;
    for (int step = 100; step >= 0; --step)
    {
      ramp.push_back(m_HasOverlay ? Diverging(step / 50.0 - 1) : Grey(step / 100.0));
    }
    svg.AddPixels(box, 1, ramp);
    svg.AddLine({ box.x, box.x + box.width, box.x + box.width, box.x, box.x },
                { box.y, box.y, box.y + box.height, box.y + box.height, box.y },
                "#888");
    svg.AddText(box.x + box.width + 4, box.y + 5, Rounded(m_HasOverlay ? m_OverlayTop : m_Top), "start");
    svg.AddText(box.x + box.width + 4, box.y + box.height + 4, m_HasOverlay ? Rounded(-m_OverlayTop) : "0", "start");
    svg.AddText(box.x + box.width + 18, box.y + box.height / 2, m_Unit, "middle", "#222", true);
  }

  std::string        m_Unit;
  std::vector<Slice> m_Slices;
  double             m_Top{};
  bool               m_HasOverlay{};
  double             m_OverlayTop{};
};
} // namespace

Figure
DrawPanels(const std::string &        name,
           const std::string &        caption,
           const std::vector<Panel> & panels,
           const PanelStyle &         style)
{
  const PanelPainter         painter(panels, style);
  std::vector<const Panel *> all;
  Figure                     figure{ name, caption, {}, painter.Tabulate(panels) };
  for (const Panel & panel : panels)
  {
    all.push_back(&panel);
    if (style.slides)
    {
      figure.frames.push_back(painter.Draw({ &panel }));
    }
  }
  figure.svg = painter.Draw(all);
  return figure;
}

std::string
NameDeviations(int deviations)
{
  return deviations == 0 ? "mean" : Text(deviations > 0 ? "+" : "", deviations, " SD");
}
} // namespace itk::lot
