#include "predict/NearestSubspace.h"

#include "base/Text.h"

namespace itk::lot
{
std::vector<RuleState>
NearestSubspace::ListSettings(const FitOptions & options, std::size_t components, ViewKind view)
{
  std::vector<RuleState> settings;
  for (const std::size_t count : ListComponents(options, components))
  {
    settings.push_back({ Rule::Image, view, count, options.shrinkage, 0, UncalibratedWeight });
  }
  return settings;
}

std::string
NearestSubspace::Describe() const
{
  return Text("image, ", m_State.components, " components");
}

double
NearestSubspace::ScorePlane(const MixtureModel &,
                            const TangentPlane & plane,
                            const Projection &   projection,
                            const Density &      image,
                            const Execution &    execution) const
{
  return MeasureLikeness(plane, projection.lengths, image, execution);
}
} // namespace itk::lot
