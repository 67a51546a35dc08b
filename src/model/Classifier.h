#ifndef lot_model_Classifier_h
#define lot_model_Classifier_h

#include "model/Model.h"
#include "transport/Mapper.h"

namespace itk::lot
{
/** Bayes' rule under a model, which must outlive it. Threads may share one. */
class Classifier
{
public:
  Classifier(const Model & model, const Execution & execution);

  /** The posterior of each class. */
  Vector
  Classify(const Density & density, const Execution & execution) const;

private:
  const Model &       m_Model;
  std::vector<Mapper> m_Mappers;
};
} // namespace itk::lot

#endif
