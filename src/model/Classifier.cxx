#include "model/Classifier.h"

#include "transport/Error.h"
#include "transport/Pushforward.h"

namespace itk::lot
{
Classifier::Classifier(const Model & model, const Execution & execution)
  : m_Model(model)
{
  if (model.labels.size() < 2)
  {
    Fail("the model has only one class, so it cannot classify; fit one to a cohort with two or more labels");
  }
  for (const TangentPlane & plane : model.planes)
  {
    m_Mappers.emplace_back(plane.reference, model.options.map, execution);
  }
}

Vector
Classifier::Classify(const Density & density, const Execution & execution) const
{
  Vector misfits(m_Mappers.size());
  for (Index index = 0; index < misfits.size(); ++index)
  {
    const TangentPlane & plane = m_Model.planes[index];
    const Projection     projection = Project(plane, m_Mappers[index].Map(density, execution).field);
    misfits(index) = projection.squaredNorm - projection.lengths.squaredNorm();
    if (m_Model.options.rule == Rule::Image)
    {
      const Density fitted =
        Pushforward(plane.reference, Reconstruct(plane, projection.lengths).data(), 1, density.grid, execution);
      misfits(index) = (Eigen::VectorXf::Map(fitted.mass.data(), Count(fitted.mass)) -
                        Eigen::VectorXf::Map(density.mass.data(), Count(density.mass)))
                         .squaredNorm();
    }
  }
  // Gaussian residuals of unknown size, with a few effective degrees of freedom.
  constexpr double halfDegrees = 5;
  misfits = misfits.cwiseMax(1e-30);
  const Vector joint =
    (misfits / misfits.minCoeff()).array().pow(-halfDegrees) * ToEigen(m_Model.GetPlanePriors()).array();
  Vector posteriors = Vector::Zero(Count(m_Model.labels));
  for (Index index = 0; index < joint.size(); ++index)
  {
    posteriors(static_cast<Index>(m_Model.planes[index].classIndex)) += joint(index) / joint.sum();
  }
  return posteriors;
}
} // namespace itk::lot
