#ifndef itkTransportCrossValidator_h
#define itkTransportCrossValidator_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"
#include "itkTransportMFAModel.h"
#include "itkTransportScanPreparation.h"
#include "itkTransport/StudyResults.h"

namespace itk
{
namespace lot
{
struct EvaluationRun;
} // namespace lot

/** \class TransportCrossValidator
 * \brief Measures how well labels or numbers can be predicted, beside the baselines that a researcher would use.
 *
 * By default it cross-validates, with each subject in one fold. Each fold refits everything, so nothing that is
 * learned from a held-out scan enters its preparation, templates, tuning or calibration.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportCrossValidator : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportCrossValidator);

  using Self = TransportCrossValidator;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportCrossValidator, TransportAnalysis);

  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** The preparation is optional. */
  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** An optional test cohort takes the place of folds. None of its scans may share a subject with the cohort. */
  itkSetInputMacro(TestCohort, TransportCohort);
  itkGetInputMacro(TestCohort, TransportCohort);

  /** An optional model is scored on the whole cohort, and none is fitted. Settings that would change it are refused. */
  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** The optional target region is a mask in the common space, whose mean uptake replaces the total as a baseline. */
  itkSetStringMacro(TargetRegionFileName);
  itkGetStringMacro(TargetRegionFileName);

  /** The options include those of TransportMFAEstimator. */
  itkTransportOptionsMacro(lot::EvaluationOptions);

  /** There are 5 folds by default. */
  itkTransportNumberMacro(NumberOfFolds, unsigned int, folds);

  /** Each value of this column is held out in turn. */
  itkTransportChoiceMacro(GroupBy, "group-by");

  /** The numbers in this column are predicted in place of the labels. */
  itkTransportChoiceMacro(Outcome, "outcome");

  /** Sensitivity is reported for this label. */
  itkTransportChoiceMacro(PositiveLabel, "positive");

  /** Throws if this option, of the fit or the preparation, would change the model that was set. Update cannot tell a
   * default from a user's request for the same value, so call this for each option that a user named. */
  void
  RequireAgreementWithModel(const std::string & option) const;

  const lot::Evaluation &
  GetResult() const;

  /** Returns the value and the ends of its 95% interval, for "accuracy", "balanced_accuracy", "auc", "sensitivity" or
   * "specificity". A numeric outcome has "correlation", "mean_absolute_error", "root_mean_squared_error", and the
   * "coverage" and "mean_width" of the predictions' intervals. */
  std::vector<double>
  GetMetric(const std::string & name) const;

  /** Returns the share of a label's scans that were recognised, and its 95% interval. It needs no positive label. */
  std::vector<double>
  GetSensitivity(const std::string & label) const;

  /** Returns the findings in plain sentences, and then the notes. */
  std::vector<std::string>
  GetSummary() const;

  /** Returns the text of predictions.csv. */
  std::string
  GetPredictionTable() const;

  /** Returns the text of a CSV file with each metric and its interval, for the model and then for each baseline. */
  std::string
  GetMetricTable() const;

  /** Returns the text of metrics.json. */
  std::string
  GetJsonSummary() const;

  /** Returns the report as one page of HTML. */
  std::string
  ComputeReport() const;

  /** Returns the model of the last fold. */
  TransportMFAModel::Pointer
  GetFittedModel() const;

  /** Writes report.html, its figures, predictions.csv and metrics.json to a new or empty folder. The report repeats
   * the command line. */
  void
  Write(const std::string & folder, const std::string & commandLine = "") const;

protected:
  TransportCrossValidator();
  ~TransportCrossValidator() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  const lot::EvaluationRun &
  GetRun() const;

  lot::EvaluationOptions                    m_Options;
  std::string                               m_TargetRegionFileName;
  std::shared_ptr<const lot::EvaluationRun> m_Run;
};
} // namespace itk

#endif
