#ifndef itkTransportInference_h
#define itkTransportInference_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"
#include "itkTransport/Classification.h"
#include "itkTransportCohort.h"
#include "itkTransportMFAModel.h"

namespace itk
{
/** \class TransportInference
 * \brief The base of classes that apply a model to one image, or to each row of a cohort.
 *
 * Images are prepared as the training images were. Results are read by row; a single image is row 0. An adjusted model
 * needs a cohort that has the columns for which it is adjusted.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportInference : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportInference);

  using Self = TransportInference;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(TransportInference, TransportAnalysis);

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** The input is a TransportCohort, or an itk::Image of any scalar type. */
  void
  SetInput(const DataObject * input)
  {
    this->SetPrimaryInput(const_cast<DataObject *>(input));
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

  /** Returns reasons not to trust the result, such as being atypical or lacking part of the model's region. */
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

  /** Returns what holds for all rows, such as which DICOM series were read. */
  virtual std::vector<std::string>
  GetNotes() const;

  /** Returns all results as the text of a CSV file. */
  virtual std::string
  GetTable() const = 0;

protected:
  TransportInference();
  ~TransportInference() override = default;

  using Superclass::SetInput;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

  /** Finds every row's result. With no priors, those of the training set apply. */
  void
  Infer(const std::vector<double> & priors);

  const lot::Classification &
  GetResult(unsigned int row) const;

  /** These two return what the last run used, and throw if there was none. */
  const TransportCohort &
  GetLastCohort() const;
  const lot::Model &
  GetLastModel() const;

private:
  lot::ClassifyOptions m_Options;
  bool                 m_KeepGoing{};
  /** The remaining members belong to the last run. */
  TransportCohort::ConstPointer     m_Cohort;
  std::shared_ptr<const lot::Model> m_Model;
  std::vector<lot::Classification>  m_Results;
};
} // namespace itk

#endif
