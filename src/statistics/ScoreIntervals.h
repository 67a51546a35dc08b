#ifndef lot_statistics_ScoreIntervals_h
#define lot_statistics_ScoreIntervals_h

#include "itkTransport/StudyResults.h"

#include <vector>

/** 95% intervals of the values from which an estimate lies within 1.96 of their own standard errors. Unlike resampling,
 * they find doubt in a perfect score.
 *
 * In cross-validation each of two subjects helps to predict the other, so a chance likeness counts twice. That up to
 * doubles the variance when there is nothing to learn, and matters less as the predictions become certain. */
namespace itk::lot
{
/** For the mean of several proportions, such as the classes' sensitivities, that come from these numbers of subjects.
 * For one proportion, without cross-validation, it is Wilson's interval. */
Estimate
BoundProportion(double value, const std::vector<double> & subjects, bool isCrossValidated);

/** For the area under a ROC curve, with the variance of Hanley and McNeil (1982) as Newcombe (2006) balances it. */
Estimate
BoundArea(double value, double positives, double negatives, bool isCrossValidated);

/** For Pearson's correlation, on Fisher's scale. */
Estimate
BoundCorrelation(double value, double subjects, bool isCrossValidated);
} // namespace itk::lot

#endif
