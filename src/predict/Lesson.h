#ifndef lot_predict_Lesson_h
#define lot_predict_Lesson_h

#include "cohort/Folds.h"
#include "statistics/Regression.h"

namespace itk::lot
{
/** Some of the training scans, with their weights and their targets. */
struct Lesson
{
  Lesson(const FoldSource & folds, const MatrixXd & allTargets, Rows chosen, VectorXd rowWeights);

  Rows       rows;
  VectorXd   weights;
  MatrixXd   targets;
  Regression regression;
};

/** About the memory that one member takes while it is fitted to a cohort of this many scans. */
double
EstimateMemberBytes(std::size_t scans);

/** The scans on which hypotheses are weighed. Synthesized ones echo the real ones' labels, so they are among them only
 * if a class has nothing else. */
Lesson
ChooseRowsToJudge(const FoldSource & folds, const MatrixXd & targets);

/** The scans to which hypotheses are fitted. Synthesized ones add nothing to the count of subjects, and take at most
 * half of the weight. */
Lesson
ChooseRowsToLearn(const FoldSource & folds, const MatrixXd & targets, const Lesson & judged);
} // namespace itk::lot

#endif
