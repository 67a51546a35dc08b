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
};

Figure
DrawChart(const std::string & name, const std::string & caption, const Chart & chart);

/** The ROC and calibration curves of named sets of posteriors. With no positive class, the ROC curves are the first
 * set's for each label. */
std::vector<Figure>
DrawCurves(const std::vector<std::pair<std::string, MatrixXd>> & posteriors,
           const Rows &                                          truth,
           const std::vector<std::string> &                      labels,
           const std::string &                                   positive);
} // namespace itk::lot

#endif
