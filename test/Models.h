#ifndef lot_test_Models_h
#define lot_test_Models_h

#include "Support.h"

#include "predict/Classifier.h"
#include "predict/Fit.h"
#include "report/Pages.h"
#include "study/Realism.h"

namespace itk::lot::test
{
inline Model
Fit(const Cohort &           cohort,
    const FitOptions &       options = {},
    const PreparationSetup & setup = {},
    const Execution &        execution = {})
{
  Notes notes;
  return FitModel(cohort, options, setup, {}, notes, execution);
}

inline std::string
RenderFit(const Model & model, const Cohort & cohort)
{
  const Cohort training = OmitRows(cohort, model.omittedRows);
  return RenderHtml(ReportFit(model, training, MeasureRealism(model, training, {}, {})));
}

inline Classification
Classify(const Model & model, const Scan & scan)
{
  return Classifier(model, {}, {}, {}).Classify(scan, {});
}

inline double
Accuracy(const Model & model, const Cohort & cohort)
{
  const Classifier classifier(model, {}, {}, {});
  const auto       right = std::count_if(
    cohort.begin(), cohort.end(), [&](const Scan & scan) { return classifier.Classify(scan, {}).label == scan.label; });
  return static_cast<double>(right) / static_cast<double>(cohort.size());
}
} // namespace itk::lot::test

#endif
