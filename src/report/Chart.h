#ifndef lot_report_Chart_h
#define lot_report_Chart_h

#include "report/Report.h"
#include "statistics/Metrics.h"

namespace itk::lot
{
struct Chart
{
  struct Series
  {
    std::string name;
    Curve       curve;
  };

  std::string         xLabel;
  std::string         yLabel;
  std::vector<Series> series{};
  bool                hasLines{};
  bool                hasDots{ true };
  /** Both axes run from 0 to 1, with a diagonal. */
  bool isUnitSquare{};
  /** Both axes span the values of both, with a diagonal. */
  bool hasEqualAxes{};
  /** If there are any, these name the places 0, 1 and so on along x. */
  std::vector<std::string> categories{};
  /** The title and the notice are written above the plot. */
  std::string title{};
  std::string notice{};
};

Figure
DrawChart(const std::string & name, const std::string & caption, const Chart & chart);

/** Gives a name with a count, such as "AD (n = 20)". */
std::string
WithSize(const std::string & name, std::size_t size);

/** The ROC and calibration curves of named sets of posteriors. With no positive class, the ROC curves are the first
 * set's for each label. */
std::vector<Figure>
DrawCurves(const std::vector<std::pair<std::string, MatrixXd>> & posteriors,
           const Rows &                                          truth,
           const std::vector<std::string> &                      labels,
           const std::string &                                   positive);
} // namespace itk::lot

#endif
