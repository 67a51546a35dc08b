#ifndef lot_study_Evaluation_h
#define lot_study_Evaluation_h

#include "embed/Storage.h"
#include "itkTransport/StudyResults.h"
#include "predict/Model.h"

namespace itk::lot
{
struct EvaluationSetup
{
  Cohort            cohort;
  EvaluationOptions options;
  PreparationSetup  preparation;
  Storage           storage;
  /** These three are optional. */
  Cohort                               test;
  std::shared_ptr<const Model>         frozen;
  std::shared_ptr<const ImageProvider> targetRegion;
};

struct EvaluationRun
{
  Evaluation result;
  /** The last fold's, with the scans that it was fitted to. A frozen model has none. */
  std::shared_ptr<const Model> model;
  Cohort                       training;
};

/** Its place among the labels, however it is written. Throws, listing them, if it is not there. */
std::size_t
FindLabel(const std::vector<std::string> & labels, const std::string & label);

/** The options of each fold's fit, to which the evaluation's categorical columns also apply. */
FitOptions
GetFitOptions(const EvaluationOptions & options);

/** Each fold refits everything: preparation, templates, tuning and calibration. */
EvaluationRun
Evaluate(const EvaluationSetup & setup, Notes notes, const Execution & execution);
} // namespace itk::lot

#endif
