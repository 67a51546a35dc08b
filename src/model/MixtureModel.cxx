#include "model/MixtureModel.h"

#include "base/Error.h"

#include <algorithm>

namespace itk::lot
{
std::vector<double>
MixtureModel::GetPlanePriors() const
{
  const VectorXd members =
    VectorXd::NullaryExpr(Count(planes), [&](EigenIndex plane) { return static_cast<double>(planes[plane].members); });
  return ToStd(members / members.sum());
}

std::vector<double>
MixtureModel::GetClassPriors() const
{
  const std::vector<double> planePriors = GetPlanePriors();
  std::vector<double>       priors(labels.size());
  for (std::size_t plane = 0; plane < planes.size(); ++plane)
  {
    priors[planes[plane].classIndex] += planePriors[plane];
  }
  return priors;
}

const TangentPlane &
MixtureModel::GetPlane(std::size_t plane) const
{
  if (plane >= planes.size())
  {
    Fail("there is no plane ", plane, " among the model's ", planes.size(), ", which count from 0");
  }
  return planes[plane];
}

std::size_t
MixtureModel::FindClass(const std::string & label) const
{
  const auto found = std::ranges::find(labels, label);
  if (found == labels.end())
  {
    Fail("the model has no label \"",
         label,
         "\"; ",
         IsLabelled() ? "its labels are " + ListNames(labels) : "it was fitted without labels");
  }
  return found - labels.begin();
}

Rows
MixtureModel::FindPlanes(const std::string & label) const
{
  Rows found;
  for (std::size_t plane = 0; plane < planes.size(); ++plane)
  {
    if (label.empty() || planes[plane].classIndex == FindClass(label))
    {
      found.push_back(plane);
    }
  }
  return found;
}
} // namespace itk::lot
