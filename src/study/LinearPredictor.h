#ifndef lot_study_LinearPredictor_h
#define lot_study_LinearPredictor_h

#include "cohort/Folds.h"
#include "itkTransport/Classification.h"
#include "statistics/PredictionInterval.h"

#include <optional>

namespace itk::lot
{
/** A shrunken linear discriminant for classes, or ridge regression for numbers. Its shrinkage, and its calibration or
 * its intervals, come from the inner folds. */
class LinearPredictor
{
public:
  /** The points have a row for each training scan. With no priors, classes are as common as they are there. */
  LinearPredictor(const MatrixXd & points, const FoldSource & folds, const std::vector<double> & priors);

  /** Gives the posteriors or the number, for a point that is a single row. */
  Classification
  operator()(const MatrixXd & point) const;

private:
  void
  FitClasses(const MatrixXd & points, const FoldSource & source, const std::vector<double> & priors);
  void
  FitNumbers(const MatrixXd & points, const FoldSource & source);

  /** The logits or the number of x are [x 1] times these. */
  MatrixXd                          m_Weights;
  std::optional<PredictionInterval> m_Interval;
};
} // namespace itk::lot

#endif
