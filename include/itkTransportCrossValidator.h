#ifndef itkTransportCrossValidator_h
#define itkTransportCrossValidator_h

#include "itkTransportAnalysis.h"
#include "itkTransportMFAModel.h"
#include "itkTransportScanPreparation.h"
#include "itkTransportStudyResults.h"

namespace itk
{
namespace lot
{
struct EvaluationRun;
} // namespace lot

/** \class TransportCrossValidator
 * \brief Measures how well a cohort can be classified, beside the baselines that a researcher would use instead.
 *
 * By default it cross-validates, with each subject in one fold. Each fold refits everything, so nothing that is
 * learned from a held-out scan enters its preparation, templates, tuning or calibration.
 *
 * \ingroup LinearOptimalTransport
 */
class TransportCrossValidator : public TransportAnalysis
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

  /** Optional. */
  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** Optional: scans to test on, in place of folds. None may share a subject with the cohort. */
  itkSetInputMacro(TestCohort, TransportCohort);
  itkGetInputMacro(TestCohort, TransportCohort);

  /** Optional: a model to score on the whole cohort, in place of fitting any. Settings that would
   * change it are refused. */
  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** Optional: a mask in the common space, whose mean uptake replaces the total as a baseline. */
  itkSetStringMacro(TargetRegionFileName);
  itkGetStringMacro(TargetRegionFileName);

  /** These include the options of TransportMFAEstimator. */
  itkTransportOptionsMacro(lot::EvaluationOptions);

  /** The default is 5. */
  itkTransportNumberMacro(NumberOfFolds, unsigned int, folds);

  /** A column, each of whose values is held out in turn. */
  itkTransportChoiceMacro(GroupBy, "group-by");

  /** The label that sensitivity is for. */
  itkTransportChoiceMacro(PositiveLabel, "positive");

  const lot::Evaluation &
  GetResult() const;

  /** The value, and the ends of its 95% interval, for "accuracy", "balanced_accuracy", "auc", "sensitivity" or
   * "specificity". */
  std::vector<double>
  GetMetric(const std::string & name) const;

  /** The same, for the share of one label's scans that were recognised. It needs no positive label. */
  std::vector<double>
  GetSensitivity(const std::string & label) const;

  /** The findings in plain sentences, and then the notes. */
  std::vector<std::string>
  GetSummary() const;

  /** That of the last fold. */
  TransportMFAModel::Pointer
  GetFittedModel() const;

  /** Writes report.html, its figures and predictions.csv to a new or empty folder. The report repeats the command. */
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
