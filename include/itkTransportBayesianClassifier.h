#ifndef itkTransportBayesianClassifier_h
#define itkTransportBayesianClassifier_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportInference.h"

namespace itk
{
namespace lot
{
class Explainer;
} // namespace lot

/** \class TransportBayesianClassifier
 * \brief Gives the posterior of each label under a model, for one image or for each row of a cohort.
 *
 * \sa TransportPredictor
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportBayesianClassifier : public TransportInference
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportBayesianClassifier);

  using Self = TransportBayesianClassifier;
  using Superclass = TransportInference;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportBayesianClassifier, TransportInference);

  /** The priors are in the order of the model's labels, at any scale. With none, those of the training set apply. */
  void
  SetPriors(const std::vector<double> & priors);

  std::vector<double>
  GetPriors() const
  {
    return m_Priors;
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

  /** Returns what a row would look like in its next most probable class. It costs about two maps. */
  lot::Explanation
  Explain(unsigned int row = 0);

  /** Returns a row's explanation as three rows: the prepared scan, the moved one, and their difference. */
  TransportCohort::Pointer
  GetExplanationImages(unsigned int row = 0);

  /** Writes the explanation of each row that has a result, and explanations.csv, to a new or empty folder. */
  void
  WriteExplanations(const std::string & folder);

  /** The notes also say if the posteriors are uncalibrated. */
  std::vector<std::string>
  GetNotes() const override;

  /** Returns all results as the text of a CSV file. */
  std::string
  GetTable() const override;

  /** Returns one row's posteriors as the text of a CSV file, with a line for each label. */
  std::string
  GetPosteriorTable(unsigned int row = 0) const;

protected:
  TransportBayesianClassifier() = default;
  ~TransportBayesianClassifier() override = default;

  void
  GenerateData() override;

private:
  std::vector<double> m_Priors;
  /** It belongs to the last run. */
  std::shared_ptr<const lot::Explainer> m_Explainer;
};
} // namespace itk

#endif
