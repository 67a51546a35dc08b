#include "report/Chart.h"

#include "base/Error.h"
#include "base/Wording.h"
#include "io/tables/CsvWriter.h"
#include "report/ColourScale.h"
#include "report/Sheet.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** The first seven are Okabe and Ito's, which colour-blind readers can tell apart. */
constexpr std::array Colours{ "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                              "#56b4e9", "#000000", "#999999", "#7a4ea3", "#8c6d31" };
constexpr double     PlotLeft = 62;
constexpr double     PlotSide = 270;
constexpr double     LongestName = 280;

/** An axis whose ends and ticks are round numbers. */
struct Axis
{
  double low{ 0 };
  double high{ 1 };
  double step{ 0.2 };

  Axis(const Chart & chart, std::vector<double> Curve::* values)
  {
    if (chart.isUnitSquare)
    {
      return;
    }
    if (values == &Curve::x && !chart.categories.empty())
    {
      low = -0.5;
      high = static_cast<double>(chart.categories.size()) - 0.5;
      step = 1;
      return;
    }
    std::vector<double> all;
    for (const Chart::Series & series : chart.series)
    {
      for (const auto axis : { &Curve::x, &Curve::y })
      {
        if (axis == values || chart.hasEqualAxes)
        {
          all.insert(all.end(), (series.curve.*axis).begin(), (series.curve.*axis).end());
        }
      }
    }
    const auto [least, most] = std::ranges::minmax_element(all);
    step = RoundStepUp((*most > *least ? *most - *least : 1) / 5);
    low = step * std::floor(*least / step - 0.02);
    high = step * std::ceil(*most / step + 0.02);
  }

  double
  Share(double value) const
  {
    return (value - low) / (high - low);
  }

  std::vector<double>
  Ticks() const
  {
    std::vector<double> ticks;
    for (long index = std::lround(low / step + 0.25); index <= std::lround(high / step - 0.25); ++index)
    {
      ticks.push_back(static_cast<double>(index) * step);
    }
    return ticks;
  }
};

/** Spreads a category's dots evenly about its place, by steps of the golden ratio. */
double
Jitter(std::size_t point)
{
  constexpr double golden = 0.618034;
  constexpr double width = 0.5;
  return width * (std::fmod(golden * static_cast<double>(point) + 0.5, 1) - 0.5);
}

void
DrawFrame(Svg & svg, const Box & plot, const Chart & chart, const Axis & across, const Axis & up)
{
  const double bottom = plot.y + plot.height;
  const double right = plot.x + plot.width;
  for (const double tick : across.Ticks())
  {
    const double x = plot.x + plot.width * across.Share(tick);
    svg.AddLine({ x, x }, { plot.y, bottom }, "#e8e8e8");
    svg.AddText(x,
                bottom + 17,
                chart.categories.empty() ? Rounded(tick)
                                         : Shorten(chart.categories[std::lround(tick)],
                                                   plot.width / static_cast<double>(chart.categories.size())));
  }
  for (const double tick : up.Ticks())
  {
    const double y = bottom - plot.height * up.Share(tick);
    svg.AddLine({ plot.x, right }, { y, y }, "#e8e8e8");
    svg.AddText(plot.x - 6, y + 4, Rounded(tick), "end");
  }
  svg.AddLine({ plot.x, plot.x, right }, { plot.y, bottom, bottom }, "#222");
  if (chart.isUnitSquare || chart.hasEqualAxes)
  {
    svg.AddLine({ plot.x, right }, { bottom, plot.y }, "#999", 1, true);
  }
  svg.AddText(plot.x + plot.width / 2, bottom + 38, chart.xLabel);
  svg.AddText(16, plot.y + plot.height / 2, chart.yLabel, "middle", "#222", true);
}
} // namespace

Figure
DrawChart(const std::string & name, const std::string & caption, const Chart & chart)
{
  const Axis across(chart, &Curve::x);
  const Axis up(chart, &Curve::y);
  double     legend = 0;
  for (const Chart::Series & series : chart.series)
  {
    legend = std::max(legend, std::min(EstimateWidth(series.name), LongestName));
  }
  const double width = PlotLeft + PlotSide + 35 + legend;
  Svg          svg;
  const Box    plot{ PlotLeft, DrawHeading(svg, chart.title, chart.notice, width, false) + 6, PlotSide, PlotSide };
  DrawFrame(svg, plot, chart, across, up);
  CsvWriter table({ "series", chart.xLabel, chart.yLabel });
  // The first series matters most, so it is drawn last.
  for (std::size_t index = chart.series.size(); index-- > 0;)
  {
    const auto & [title, curve] = chart.series[index];
    const char * colour = Colours.at(index % Colours.size());
    Curve        drawn;
    for (std::size_t point = 0; point < curve.x.size(); ++point)
    {
      drawn.x.push_back(plot.x +
                        plot.width * across.Share(curve.x[point] + (chart.categories.empty() ? 0 : Jitter(point))));
      drawn.y.push_back(plot.y + plot.height * (1 - up.Share(curve.y[point])));
      table.Add(title).Add(curve.x[point]).Add(curve.y[point]).EndRow();
      if (chart.hasDots)
      {
        svg.AddDot(drawn.x.back(), drawn.y.back(), colour);
      }
    }
    if (chart.hasLines)
    {
      svg.AddLine(drawn.x, drawn.y, colour, 2);
    }
    if (const double y = plot.y + 10 + 18 * static_cast<double>(index); y < plot.y + plot.height && !title.empty())
    {
      svg.AddDot(plot.x + plot.width + 18, y - 4, colour);
      svg.AddText(plot.x + plot.width + 27, y, Shorten(title, LongestName), "start");
    }
  }
  return { name, caption, svg.Finish(width, plot.y + plot.height + 48), table.GetText() };
}

std::string
WithSize(const std::string & name, std::size_t size)
{
  return Text(name, " (n = ", size, ')');
}

std::vector<Figure>
DrawCurves(const std::vector<std::pair<std::string, MatrixXd>> & posteriors,
           const Rows &                                          truth,
           const std::vector<std::string> &                      labels,
           const std::string &                                   positive)
{
  Chart                    roc{ "1 - specificity", "sensitivity", {}, true, false, true };
  Chart                    reliability{ "top posterior", "share right", {}, true, true, true };
  std::vector<std::string> sized(labels.size());
  for (std::size_t label = 0; label < labels.size(); ++label)
  {
    sized[label] = WithSize(labels[label], static_cast<std::size_t>(std::count(truth.begin(), truth.end(), label)));
  }
  reliability.title = Text("Held-out scans: ", ListNames(sized));
  if (!positive.empty())
  {
    roc.title = reliability.title;
    roc.yLabel = "sensitivity to " + positive;
  }
  for (const auto & [name, values] : posteriors)
  {
    reliability.series.push_back({ name, ReliabilityCurve(values, truth) });
    for (std::size_t label = 0; label < labels.size(); ++label)
    {
      if (positive.empty() ? reliability.series.size() == 1 : labels[label] == positive)
      {
        roc.series.push_back({ positive.empty() ? sized[label] : name, RocCurve(values, truth, label) });
      }
    }
  }
  return { DrawChart(
             "roc", Text("ROC curves for ", positive.empty() ? "each label" : positive, " against the rest."), roc),
           DrawChart("calibration", "Calibration. On the diagonal, a posterior means what it says.", reliability) };
}
} // namespace itk::lot
