#include "model/Encoder.h"

namespace itk::lot
{
Encoder::Encoder(const MixtureModel & model, Rows planes, const Execution & execution)
  : m_Model(model)
  , m_Planes(std::move(planes))
{
  for (const std::size_t plane : m_Planes)
  {
    m_Logarithms.emplace_back(model.GetPlane(plane).space, execution);
  }
}

Code
Encoder::Encode(const Density & density, const Execution & execution) const
{
  Code   code;
  double best = -std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < m_Planes.size(); ++index)
  {
    const TangentPlane & plane = m_Model.planes[m_Planes[index]];
    const Projection projection = Project(plane, m_Logarithms[index](density, execution.Step(index, m_Planes.size())));
    const double     score = m_Planes.size() > 1 ? MeasureLikeness(plane, projection.lengths, density, execution) : 0;
    if (score > best)
    {
      best = score;
      code = { static_cast<unsigned int>(m_Planes[index]),
               ToStd(projection.lengths.cwiseQuotient(plane.Loadings())),
               density.total };
    }
  }
  return code;
}
} // namespace itk::lot
