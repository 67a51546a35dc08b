#ifndef itkTransportBayesianClassifier_h
#define itkTransportBayesianClassifier_h

#include "itkTransportAnalysis.h"
#include "itkTransportCohort.h"
#include "itkTransportMFAModel.h"

namespace itk
{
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

  /** A TransportCohort, or an itk::Image of any scalar type. */
  void
  SetInput(const DataObject * input)
  {
    this->SetPrimaryInput(const_cast<DataObject *>(input));
  }

  unsigned int
  GetNumberOfResults() const
  {
    return static_cast<unsigned int>(m_Results.size());
  }

  /** The most probable one. */
  std::string
  GetLabel(unsigned int row = 0) const
  {
    return this->GetResult(row).label;
  }

  /** In the order of the labels of the model. */
  std::vector<double>
  GetPosteriors(unsigned int row = 0) const
  {
    return this->GetResult(row).posteriors;
  }

protected:
  TransportBayesianClassifier();
  ~TransportBayesianClassifier() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  struct Result
  {
    std::string         label;
    std::vector<double> posteriors;
  };

  const Result &
  GetResult(unsigned int row) const;

  std::vector<Result> m_Results;
};
} // namespace itk

#endif
