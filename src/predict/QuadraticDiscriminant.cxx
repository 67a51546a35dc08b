#include "predict/QuadraticDiscriminant.h"

#include "base/Text.h"
#include "statistics/Ppca.h"

namespace itk::lot
{
std::vector<RuleState>
QuadraticDiscriminant::ListSettings(const FitOptions & options, std::size_t components, ViewKind view)
{
  std::vector<RuleState> settings;
  for (const std::size_t count : ListComponents(options, components))
  {
    for (const double shrinkage : ListShrinkages(options))
    {
      // The scores are log-densities already, so their weight is one.
      settings.push_back({ Rule::Tangent, view, count, shrinkage, 0, 1 });
    }
  }
  return settings;
}

std::string
QuadraticDiscriminant::Describe() const
{
  return Text("tangent, ", m_State.components, " components, shrinkage ", m_State.shrinkage);
}

double
QuadraticDiscriminant::ScorePlane(const MixtureModel & model,
                                  const TangentPlane & plane,
                                  const Projection &   projection,
                                  const Density &,
                                  const Execution &) const
{
  // With each plane's own noise, the determinants would swamp the data. So all planes have the same.
  const View & view = model.GetView(ViewKind::Transport);
  const double noise = m_State.shrinkage * view.variance / static_cast<double>(view.training.coordinates.cols());
  return LogGaussian(
    projection.lengths, projection.squaredNorm, ToEigen(plane.variances).head(projection.lengths.size()), noise);
}
} // namespace itk::lot
