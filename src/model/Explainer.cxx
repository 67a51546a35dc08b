#include "model/Explainer.h"

#include "transport/Error.h"
#include "transport/VectorKernels.h"

namespace itk::lot
{
Explainer::Explainer(const Model & model, const Execution & execution)
  : m_Model(model)
  , m_Mapper(model.reference, model.options.map, execution)
  , m_Fields(model.labels.size(), std::vector<float>(model.planes[0].mean.size()))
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
    AddScaled(m_Fields[plane.classIndex].data(),
              static_cast<float>(share),
              m_Mapper.Map(plane.reference, execution).field.data(),
              plane.mean.size());
    m_LogTotals[plane.classIndex] += model.preparation.UsesTotals() ? share * std::log(plane.reference.total) : 0;
  }
}

Explanation
Explainer::Explain(const Density & density, const std::vector<double> & posteriors, const Execution & execution) const
{
  Vector            ranking = ToEigen(posteriors);
  const std::size_t from = ArgMax(ranking);
  ranking(static_cast<Index>(from)) = -1;
  const std::size_t to = ArgMax(ranking);

  const Density &    mean = m_Model.reference;
  std::vector<float> field = m_Mapper.Map(density, execution).field;
  const Density      before = Pushforward(mean, field.data(), 1, mean.grid, execution);
  AddScaled(field.data(), 1, m_Fields[to].data(), field.size());
  AddScaled(field.data(), -1, m_Fields[from].data(), field.size());
  Density after = Pushforward(mean, field.data(), 1, mean.grid, execution);

  // Only the change comes from the maps, so the scan keeps the detail that a map does not carry.
  for (std::size_t voxel = 0; voxel < after.mass.size(); ++voxel)
  {
    after.mass[voxel] = std::max(0.0F, density.mass[voxel] + after.mass[voxel] - before.mass[voxel]);
  }
  after = ToDensity({ mean.grid, std::move(after.mass) });
  after.total = density.total * std::exp(m_LogTotals[to] - m_LogTotals[from]);
  Explanation explanation{ m_Model.labels[to], ToImage(density), ToImage(std::move(after)), {} };
  explanation.difference = explanation.moved;
  AddScaled(explanation.difference.values.data(), -1, explanation.scan.values.data(), density.mass.size());
  return explanation;
}
} // namespace itk::lot
