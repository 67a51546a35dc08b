#ifndef lot_study_Tally_h
#define lot_study_Tally_h

#include "cohort/Splits.h"
#include "itkTransport/Classification.h"
#include "itkTransport/StudyResults.h"

namespace itk::lot
{
/** What one method made of each row of the splits' cohort. Its posteriors are for all of the evaluation's labels. */
struct MethodResults
{
  std::string                 name;
  std::vector<Classification> ofRow;
};

/** Gives an evaluation that has its labels or its outcome the predictions for the held-out rows, and their metrics. The
 * first method is the model. */
void
Tally(Evaluation & evaluation, const Splits & splits, const std::vector<MethodResults> & methods, unsigned int seed);
} // namespace itk::lot

#endif
