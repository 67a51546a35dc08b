#ifndef itkTransportPredictor_h
#define itkTransportPredictor_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportInference.h"

namespace itk
{
/** \class TransportPredictor
 * \brief Predicts a model's numeric outcome, with a 95% interval, for one image or for each row of a cohort.
 *
 * \sa TransportBayesianClassifier
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportPredictor : public TransportInference
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportPredictor);

  using Self = TransportPredictor;
  using Superclass = TransportInference;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportPredictor, TransportInference);

  /** Returns the predicted number, in the outcome's units. */
  double
  GetPrediction(unsigned int row = 0) const
  {
    return this->GetResult(row).number.value;
  }

  /** Returns the two ends of an interval that holds the true number for 95% of images like the training images. */
  std::vector<double>
  GetInterval(unsigned int row = 0) const
  {
    return { this->GetResult(row).number.low, this->GetResult(row).number.high };
  }

  /** Returns all results as the text of a CSV file. */
  std::string
  GetTable() const override;

protected:
  TransportPredictor() = default;
  ~TransportPredictor() override = default;

  void
  GenerateData() override;
};
} // namespace itk

#endif
