#include "report/Chart.h"

#include "base/Error.h"
#include "io/tables/CsvWriter.h"
#include "report/Svg.h"

namespace itk::lot
{
namespace
{
/** The first seven are Okabe and Ito's, which colour-blind readers can tell apart. */
constexpr std::array Colours{ "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                              "#56b4e9", "#000000", "#999999", "#7a4ea3", "#8c6d31" };
constexpr Box        Plot{ 62, 12, 270, 270 };

/** An axis whose ends and ticks are round numbers. */
struct Axis
{
  double low{ 0 };
  double high{ 1 };
  double step{ 0.2 };

  Axis(const Chart & chart, std::vector<double> Curve::*values)
  {
    if (chart.isUnitSquare)
    {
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
    const auto [least, most] = std::minmax_element(all.begin(), all.end());
    const double rough = (*most > *least ? *most - *least : 1) / 4;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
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
    for (long index = std::lround(low / step); index <= std::lround(high / step); ++index)
    {
      ticks.push_back(static_cast<double>(index) * step);
    }
    return ticks;
  }
};

void
DrawFrame(Svg & svg, const Chart & chart, const Axis & across, const Axis & up)
{
  const double bottom = Plot.y + Plot.height;
  const double right = Plot.x + Plot.width;
  for (const double tick : across.Ticks())
  {
    const double x = Plot.x + Plot.width * across.Share(tick);
    svg.AddLine({ x, x }, { Plot.y, bottom }, "#e8e8e8");
    svg.AddText(x, bottom + 17, Rounded(tick));
  }
  for (const double tick : up.Ticks())
  {
    const double y = bottom - Plot.height * up.Share(tick);
    svg.AddLine({ Plot.x, right }, { y, y }, "#e8e8e8");
    svg.AddText(Plot.x - 6, y + 4, Rounded(tick), "end");
  }
  svg.AddLine({ Plot.x, Plot.x, right }, { Plot.y, bottom, bottom }, "#222");
  if (chart.isUnitSquare || chart.hasEqualAxes)
  {
    svg.AddLine({ Plot.x, right }, { bottom, Plot.y }, "#999", 1, true);
  }
  svg.AddText(Plot.x + Plot.width / 2, bottom + 38, chart.xLabel);
  svg.AddText(16, Plot.y + Plot.height / 2, chart.yLabel, "middle", "#222", true);
}
} // namespace

Figure
DrawChart(const std::string & name, const std::string & caption, const Chart & chart)
{
  const Axis across(chart, &Curve::x);
  const Axis up(chart, &Curve::y);
  Svg        svg;
  DrawFrame(svg, chart, across, up);
  CsvWriter   table({ "series", chart.xLabel, chart.yLabel });
  std::size_t longestName = 0;
  // The first series matters most, so it is drawn last.
  for (std::size_t index = chart.series.size(); index-- > 0;)
  {
    const auto & [title, curve] = chart.series[index];
    const char * colour = Colours.at(index % Colours.size());
    Curve        drawn;
    for (std::size_t point = 0; point < curve.x.size(); ++point)
    {
      drawn.x.push_back(Plot.x + Plot.width * across.Share(curve.x[point]));
      drawn.y.push_back(Plot.y + Plot.height * (1 - up.Share(curve.y[point])));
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
    if (const double y = Plot.y + 10 + 18 * static_cast<double>(index); y < Plot.y + Plot.height && !title.empty())
    {
      svg.AddDot(Plot.x + Plot.width + 18, y - 4, colour);
      svg.AddText(Plot.x + Plot.width + 27, y, title, "start");
      longestName = std::max(longestName, title.size());
    }
  }
  return { name,
           caption,
           svg.Finish(Plot.x + Plot.width + 35 + 7.5 * static_cast<double>(std::min<std::size_t>(longestName, 40)),
                      Plot.y + Plot.height + 48),
           table.GetText() };
}

std::vector<Figure>
DrawCurves(const std::vector<std::pair<std::string, MatrixXd>> & posteriors,
           const Rows &                                          truth,
           const std::vector<std::string> &                      labels,
           const std::string &                                   positive)
{
  Chart roc{ "false-positive rate", "true-positive rate", {}, true, false, true };
  Chart reliability{ "top posterior", "share right", {}, true, true, true };
  for (const auto & [name, values] : posteriors)
  {
    reliability.series.push_back({ name, ReliabilityCurve(values, truth) });
    for (std::size_t label = 0; label < labels.size(); ++label)
    {
      if (positive.empty() ? reliability.series.size() == 1 : labels[label] == positive)
      {
        roc.series.push_back({ positive.empty() ? labels[label] : name, RocCurve(values, truth, label) });
      }
    }
  }
  return { DrawChart(
             "roc", Text("ROC curves for ", positive.empty() ? "each label" : positive, " against the rest."), roc),
           DrawChart("calibration", "Calibration. On the diagonal, a posterior means what it says.", reliability) };
}
} // namespace itk::lot
