#ifndef lot_study_Scores_h
#define lot_study_Scores_h

#include "itkTransport/StudyResults.h"
#include "study/Design.h"

namespace itk::lot
{
/** Sets the comparison's cross-validated scores and their correlation. The points have a row for each scan. */
void
FindScores(const MatrixXd &    points,
           const Design &      design,
           const LinearModel & model,
           const Contrast &    contrast,
           unsigned int        seed,
           Comparison &        result);
} // namespace itk::lot

#endif
