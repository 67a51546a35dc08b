#ifndef lot_statistics_Calibration_h
#define lot_statistics_Calibration_h

#include "statistics/Gram.h"

namespace itk::lot
{
/** Turns several classifiers' scores into posteriors: softmax(sum_e weight_e scores_e + bias + log prior). */
struct Calibration
{
  /** None is negative. */
  VectorXd weights;
  VectorXd bias;
  /** Of the rows that it was fitted to. */
  VectorXd logPriors;
  /** Minus the log-likelihood of the true classes, with the penalty. */
  double loss{};
};

/** By penalised maximum likelihood, from held-out scores that have a row for each image and a column for each class.
 * The rows' weights sum to the number of subjects, and are all one if none are given. */
Calibration
Calibrate(const std::vector<MatrixXd> & scores, const Rows & classOfRow, const VectorXd & rowWeights = {});

/** The same for one set of scores that are logits in theory, so that it takes evidence to move their weight from one.
 */
Calibration
CalibrateLogits(const MatrixXd & logits, const Rows & classOfRow, const VectorXd & rowWeights);

/** Row by row. */
MatrixXd
Softmax(const MatrixXd & logits);

double
LogSumExp(const VectorXd & logarithms);
} // namespace itk::lot

#endif
