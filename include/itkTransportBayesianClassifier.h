#ifndef itkTransportBayesianClassifier_h
#define itkTransportBayesianClassifier_h

#include "itkTransportAnalysis.h"
#include "itkTransport/Classification.h"
#include "itkTransportCohort.h"
#include "itkTransportMFAModel.h"

namespace itk
{
namespace lot
{
class Explainer;
} // namespace lot

/** \class TransportBayesianClassifier
 * \brief Gives the posterior of each label under a model, for one image or for each row of a cohort.
 *
 * Images are prepared as the training images were. Results are read by row; a single image is row 0.
 *
 * \ingroup LinearOptimalTransport
 */
class TransportBayesianClassifier : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportBayesianClassifier);

  using Self = TransportBayesianClassifier;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportBayesianClassifier, TransportAnalysis);

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** The input is a TransportCohort, or an itk::Image of any scalar type. */
  void
  SetInput(const DataObject * input)
  {
    this->SetPrimaryInput(const_cast<DataObject *>(input));
  }

  /** The priors are in the order of the model's labels, at any scale. With none, those of the training set apply. */
  void
  SetPriors(const std::vector<double> & priors);

  std::vector<double>
  GetPriors() const
  {
    return m_Priors;
  }

  itkTransportOptionsMacro(lot::ClassifyOptions);

  /** This share of ordinary images may be flagged as atypical. The default is 0.01. A model of n images cannot go
   * below 1 / (n + 1). */
  itkTransportNumberMacro(FalseAlarmRate, double, falseAlarmRate);

  /** If this is on, a row that fails gets an error, and does not stop the others. It is off by default. */
  itkSetMacro(KeepGoing, bool);
  itkGetConstMacro(KeepGoing, bool);
  itkBooleanMacro(KeepGoing);

  unsigned int
  GetNumberOfResults() const
  {
    return static_cast<unsigned int>(m_Results.size());
  }

  /** Returns the most probable label. */
  std::string
  GetLabel(unsigned int row = 0) const
  {
    return this->GetResult(row).label;
  }

  /** Returns the posteriors in the order of the labels of the model. */
  std::vector<double>
  GetPosteriors(unsigned int row = 0) const
  {
    return this->GetResult(row).posteriors;
  }

  /** Returns the chance that a new image of the training kind would lie at least this far from the training images. */
  double
  GetTypicality(unsigned int row = 0) const
  {
    return this->GetResult(row).typicality;
  }

  /** Returns the log-likelihood in the tangent plane that all classes share, so that images can be compared. */
  double
  GetLogLikelihood(unsigned int row = 0) const
  {
    return this->GetResult(row).logLikelihood;
  }

  /** Returns reasons not to trust the posteriors, such as being atypical or lacking part of the model's region. */
  std::vector<std::string>
  GetFlags(unsigned int row = 0) const
  {
    return this->GetResult(row).flags;
  }

  std::string
  GetError(unsigned int row = 0) const
  {
    return this->GetResult(row).error;
  }

  /** Returns what a row would look like in its next most probable class. It costs about two maps. */
  lot::Explanation
  Explain(unsigned int row = 0);

  /** Returns a row's explanation as three rows: the prepared scan, the moved one, and their difference. */
  TransportCohort::Pointer
  GetExplanationImages(unsigned int row = 0);

  /** Writes the explanation of each row that has a result, and explanations.csv, to a new or empty folder. */
  void
  WriteExplanations(const std::string & folder);

  /** Returns all results as the text of a CSV file. */
  std::string
  GetTable() const;

  /** Returns one row's posteriors as the text of a CSV file, with a line for each label. */
  std::string
  GetPosteriorTable(unsigned int row = 0) const;

protected:
  TransportBayesianClassifier();
  ~TransportBayesianClassifier() override = default;

  using Superclass::SetInput;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  const lot::Classification &
  GetResult(unsigned int row) const;

  lot::ClassifyOptions m_Options;
  std::vector<double>  m_Priors;
  bool                 m_KeepGoing{};
  /** The remaining members belong to the last run. */
  TransportCohort::ConstPointer         m_Cohort;
  std::shared_ptr<const lot::Model>     m_Model;
  std::shared_ptr<const lot::Explainer> m_Explainer;
  std::vector<lot::Classification>      m_Results;
};
} // namespace itk

#endif
