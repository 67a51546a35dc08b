#ifndef lot_model_Explainer_h
#define lot_model_Explainer_h

#include "itkTransport/Classification.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** Shows a scan as it would look in another class. The model must outlive it. Threads may share one. */
class Explainer
{
public:
  Explainer(const MixtureModel & model, const Execution & execution);

  /** Moves a prepared scan by the difference between two classes' means: from its most probable class to the next. */
  Explanation
  Explain(const Density & density, const std::vector<double> & posteriors, const Execution & execution) const;

private:
  const MixtureModel &    m_Model;
  TangentSpace::Logarithm m_Logarithm;
  /** For each class: its mean vector at the cohort's mean image, and its mean logarithm of the total. */
  std::vector<TangentVector> m_ClassMeans;
  std::vector<double>        m_LogTotals;
};
} // namespace itk::lot

#endif
