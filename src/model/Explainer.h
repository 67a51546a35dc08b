#ifndef lot_model_Explainer_h
#define lot_model_Explainer_h

#include "itkTransportClassification.h"
#include "model/Model.h"
#include "transport/Mapper.h"

namespace itk::lot
{
/** Shows a scan as it would look in another class. The model must outlive it. Threads may share one. */
class Explainer
{
public:
  Explainer(const Model & model, const Execution & execution);

  /** Moves a prepared scan by the difference between two classes' means: from its most probable class to the next. */
  Explanation
  Explain(const Density & density, const std::vector<double> & posteriors, const Execution & execution) const;

private:
  const Model & m_Model;
  Mapper        m_Mapper;
  /** For each class: its mean map from the cohort's mean image, and its mean logarithm of the total. */
  std::vector<std::vector<float>> m_Fields;
  std::vector<double>             m_LogTotals;
};
} // namespace itk::lot

#endif
