#include "model/Explainer.h"

#include "base/Error.h"
#include "base/VectorKernels.h"

namespace itk::lot
{
Explainer::Explainer(const MixtureModel & model, const Execution & execution)
  : m_Model(model)
  , m_Logarithm(model.meanSpace, execution)
  , m_ClassMeans(model.labels.size(), { std::vector<float>(model.meanSpace.GetLength()) })
  , m_LogTotals(model.labels.size())
{
  if (model.labels.size() < 2)
  {
    Fail("the model has no other class to move a scan to");
  }
  for (std::size_t index = 0; index < model.planes.size(); ++index)
  {
    const TangentPlane & plane = model.planes[index];
    const double         share = model.GetPlanePriors()[index] / model.GetClassPriors()[plane.classIndex];
    m_ClassMeans[plane.classIndex].AddScaled(share, m_Logarithm(plane.space.GetTemplate(), execution));
    m_LogTotals[plane.classIndex] += model.preparation.UsesTotals() ? share * std::log(plane.typicalTotal) : 0;
  }
}

Explanation
Explainer::Explain(const Density & density, const std::vector<double> & posteriors, const Execution & execution) const
{
  VectorXd          ranking = ToEigen(posteriors);
  const std::size_t from = ArgMax(ranking);
  ranking(static_cast<EigenIndex>(from)) = -1;
  const std::size_t to = ArgMax(ranking);

  const TangentSpace & space = m_Model.meanSpace;
  TangentVector        vector = m_Logarithm(density, execution);
  const Density        before = space.Exponential(vector, execution);
  vector.AddScaled(1, m_ClassMeans[to]);
  vector.AddScaled(-1, m_ClassMeans[from]);
  Density after = space.Exponential(vector, execution);

  // Only the change comes from the maps, so the scan keeps the detail that a map does not carry.
  for (std::size_t voxel = 0; voxel < after.mass.size(); ++voxel)
  {
    after.mass[voxel] = std::max(0.0F, density.mass[voxel] + after.mass[voxel] - before.mass[voxel]);
  }
  after = ToDensity({ space.GetGrid(), std::move(after.mass) });
  after.total = density.total * std::exp(m_LogTotals[to] - m_LogTotals[from]);
  Explanation explanation{ m_Model.labels[to], ToImage(density), ToImage(std::move(after)), {} };
  explanation.difference = explanation.moved;
  AddScaled(explanation.difference.values.data(), -1, explanation.scan.values.data(), density.mass.size());
  return explanation;
}
} // namespace itk::lot
