#ifndef lot_statistics_Metrics_h
#define lot_statistics_Metrics_h

#include "itkTransport/StudyResults.h"
#include "statistics/Grouping.h"

#include <optional>

/** Posteriors have a row for each scan and a column for each class. */
namespace itk::lot
{
/** For each set of posteriors, on the same resamples of subjects. Leads are over the first set. */
std::vector<Performance>
MeasurePerformance(const std::vector<MatrixXd> & posteriors,
                   const Rows &                  truth,
                   const Grouping &              subjects,
                   std::optional<std::size_t>    positive,
                   unsigned int                  seed,
                   bool                          isCrossValidated = false);

struct Curve
{
  std::vector<double> x;
  std::vector<double> y;
};

/** The true-positive rate against the false-positive rate, for one class against the rest. */
Curve
RocCurve(const MatrixXd & posteriors, const Rows & truth, std::size_t positive);

/** Accuracy against the top posterior, in bins with equal counts. */
Curve
ReliabilityCurve(const MatrixXd & posteriors, const Rows & truth);

inline double
Correlation(const VectorXd & first, const VectorXd & second)
{
  return (first.array() - first.mean())
    .matrix()
    .normalized()
    .dot((second.array() - second.mean()).matrix().normalized());
}
} // namespace itk::lot

#endif
