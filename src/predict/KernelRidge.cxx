#include "predict/KernelRidge.h"

#include "base/Text.h"
#include "statistics/Discriminants.h"

namespace itk::lot
{
namespace
{
/** Solving for a kernel takes cubic time, so a larger set is thinned evenly within each class. */
Rows
Thin(const Rows & rows, const Grouping & classes)
{
  constexpr std::size_t most = 1500;
  if (rows.size() <= most)
  {
    return rows;
  }
  Rows kept;
  for (const Rows & places : SplitByGroup(Select(classes.ofRow, rows), classes.count))
  {
    const std::size_t count = std::min(places.size(), most / classes.count + 1);
    for (std::size_t index = 0; index < count; ++index)
    {
      kept.push_back(rows[places[index * places.size() / count]]);
    }
  }
  return kept;
}

MatrixXd
ToKernel(double sharpness, const View & view, const MatrixXd & squaredDistances)
{
  return (squaredDistances * (-sharpness / (2 * view.variance))).array().exp();
}
} // namespace

std::vector<RuleState>
KernelRidge::ListSettings(const FitOptions & options, std::size_t components, ViewKind view)
{
  std::vector<RuleState> settings;
  for (const double shrinkage : ListShrinkages(options, { 0.03, 0.003, 0.3 }))
  {
    for (const double sharpness : { 0.7, 2.0 })
    {
      settings.push_back({ Rule::Kernel, view, components, shrinkage, sharpness, UncalibratedWeight });
    }
  }
  return settings;
}

std::string
KernelRidge::Describe() const
{
  return Text(
    "kernel on ", NameView(m_State.view), ", shrinkage ", m_State.shrinkage, ", sharpness ", m_State.sharpness);
}

void
KernelRidge::Fit(const MixtureModel & model, const Outcome & outcome, const Rows & training)
{
  const View &     view = model.GetView(m_State.view);
  const Grouping & classes = outcome.classes;
  const Rows       rows = Thin(training, classes);
  const MatrixXd   points = SelectRows(view.training.coordinates, rows);
  m_State.coefficients = MatrixXd::Zero(view.training.coordinates.rows(), static_cast<EigenIndex>(classes.count));
  AssignRows(m_State.coefficients,
             rows,
             FitKernelRidge(ToKernel(m_State.sharpness, view, SquaredDistances(points * points.transpose())),
                            { Select(classes.ofRow, rows), classes.count },
                            m_State.shrinkage));
}

bool
KernelRidge::Suits(const MixtureModel & model) const
{
  return m_State.coefficients.rows() == model.GetView(m_State.view).training.coordinates.rows() &&
         m_State.coefficients.cols() == Count(model.labels);
}

MatrixXd
KernelRidge::Score(const MixtureModel & model, const Evidence & evidence, const Execution &) const
{
  const View &   view = model.GetView(m_State.view);
  const Points & points = evidence.location[static_cast<std::size_t>(m_State.view)];
  return ToKernel(m_State.sharpness, view, SquaredDistances(points, view)) * m_State.coefficients;
}
} // namespace itk::lot
