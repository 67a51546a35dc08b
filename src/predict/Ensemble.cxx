#include "predict/Ensemble.h"

#include "base/OptionKinds.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
Rows
ListViews(Source source, const MixtureModel & model)
{
  Rows views;
  for (std::size_t view = 0; view < NumberOfViews; ++view)
  {
    const auto own = static_cast<Source>(view);
    if (source == own || (source == Source::Combined && IsInUse(own, model)))
    {
      views.push_back(view);
    }
  }
  return views;
}

MatrixXd
SumKernels(const EnsembleMember & member,
           const MixtureModel &   model,
           const Location &       points,
           const Rows &           rows,
           bool                   areTheSame)
{
  if (member.source == Source::Total)
  {
    const VectorXd totals = model.GetView(ViewKind::Transport).training.coordinates.rightCols(1);
    return points[0].coordinates.rightCols(1) * SelectRows(totals, rows).transpose();
  }
  MatrixXd sum = MatrixXd::Zero(points[0].coordinates.rows(), Count(rows));
  for (const std::size_t index : ListViews(member.source, model))
  {
    const View &   view = model.views[index];
    const Points & own = points[index];
    const double   variance = view.variance + view.training.residuals.mean();
    MatrixXd       values = own.coordinates * SelectRows(view.training.coordinates, rows).transpose();
    if (member.sharpness == 0)
    {
      sum += values / variance;
      continue;
    }
    // What the coordinates leave out of two images is taken to be orthogonal.
    const VectorXd squaredNorms = view.squaredNorms + view.training.residuals;
    values = ((2 * values).colwise() - (own.coordinates.rowwise().squaredNorm() + own.residuals)).rowwise() -
             SelectRows(squaredNorms, rows).transpose();
    if (areTheSame)
    {
      values.diagonal().setZero();
    }
    sum.array() += (values.array().min(0.0) * (member.sharpness / (2 * variance))).exp();
  }
  return sum;
}
} // namespace

bool
IsInUse(Source source, const MixtureModel & model)
{
  if (source == Source::Combined)
  {
    return ListViews(source, model).size() > 1;
  }
  const std::vector<std::string> & names = model.options.views;
  if (!names.empty() && std::count(names.begin(), names.end(), NameSource(source)) == 0)
  {
    return false;
  }
  if (source == Source::Total)
  {
    return !model.GetView(ViewKind::Transport).training.coordinates.rightCols(1).isZero(1e-12);
  }
  const ViewKind kind = source == Source::Local ? LocalView::GetSource(model.meanSpace) : static_cast<ViewKind>(source);
  return !model.GetView(kind).training.coordinates.isZero(1e-12);
}

MatrixXd
ComputeKernel(const EnsembleMember & member, const MixtureModel & model, const Location & points, const Rows & rows)
{
  return SumKernels(member, model, points, rows, false);
}

MatrixXd
ComputeKernel(const EnsembleMember & member, const MixtureModel & model, const Rows & rows)
{
  Location points;
  std::ranges::transform(model.views, points.begin(), [&](const View & view) { return view.training.Subset(rows); });
  return SumKernels(member, model, points, rows, true);
}

bool
Ensemble::Suits(const MixtureModel & model) const
{
  const bool isNumeric = !model.options.outcome.empty();
  const auto suits = [&](const EnsembleMember & member) {
    const bool isLocal = member.source == Source::Local;
    if (member.scale >= LocalWidths.size())
    {
      return false;
    }
    const std::size_t rows = isLocal ? LocalView(model.meanSpace, member.scale).GetLength() : model.planeOfRow.size();
    return (!isLocal || (member.evidence.size() == rows && member.signs.size() == rows)) &&
           (member.weight == 0 || (member.coefficients.rows() == static_cast<EigenIndex>(rows) &&
                                   member.coefficients.cols() == Count(means)));
  };
  return means.size() == model.labels.size() && (isNumeric || ToEigen(means).minCoeff() > 0) &&
         offsets.rows() == Count(model.adjustment.means) + 1 && offsets.cols() == Count(means) &&
         std::ranges::all_of(members, suits);
}

EnsemblePredictor::EnsemblePredictor(const Ensemble & ensemble, const MixtureModel & model)
  : m_Ensemble(ensemble)
  , m_Model(model)
{
  for (std::size_t scale = 0; scale < LocalWidths.size(); ++scale)
  {
    m_LocalViews.emplace_back(model.meanSpace, scale);
  }
}

MatrixXd
EnsemblePredictor::operator()(const Location &           location,
                              const std::vector<float> & descriptor,
                              const VectorXd &           covariates) const
{
  MatrixXd sum = -AppendOnes(covariates.transpose()) * m_Ensemble.offsets;
  for (const EnsembleMember & member : m_Ensemble.members)
  {
    if (member.weight == 0)
    {
      continue;
    }
    if (member.source == Source::Local)
    {
      const std::vector<float> windows = m_LocalViews[member.scale].Describe(descriptor);
      sum +=
        member.weight * Eigen::RowVectorXf::Map(windows.data(), Count(windows)).cast<double>() * member.coefficients;
      continue;
    }
    sum += member.weight * ComputeKernel(member, m_Model, location, AllRows(m_Model.planeOfRow.size())) *
           member.coefficients;
  }
  return sum;
}

Option
ViewsOption(std::vector<std::string> & names)
{
  const std::vector<std::string> known(SourceNames.begin(), SourceNames.end() - 1);
  Option option = ListOption("views", "What the default rule may look at; all by default", names);
  option.range = "any of " + JoinTexts(known, "|");
  option.set = [=, &names](const std::string & text) {
    std::vector<std::string> asked;
    ListOption("", "", asked).set(text);
    for (const std::string & name : asked)
    {
      Source source{};
      ChoiceOption("views", "", source, known).set(name);
    }
    names = asked;
  };
  return option;
}
} // namespace itk::lot
