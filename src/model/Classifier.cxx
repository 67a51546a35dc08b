#include "model/Classifier.h"

#include "statistics/Calibration.h"
#include "transport/Error.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
Vector
ToLogPriors(const Model & model, const std::vector<double> & priors)
{
  const Vector values = ToEigen(priors.empty() ? model.GetClassPriors() : priors);
  if (values.size() != Count(model.labels) || !values.allFinite() || values.minCoeff() < 0 || values.sum() == 0)
  {
    Fail("the priors must be one number, not negative and not all zero, for each of the labels ",
         ListNames(model.labels));
  }
  return values.unaryExpr([](double prior) { return std::log(prior); });
}

Mixture
MakeMixture(const Model & model)
{
  std::size_t components = 0;
  for (const TangentPlane & plane : model.planes)
  {
    components = std::max(components, plane.variances.size());
  }
  return { model.GetView(ViewKind::Transport).training.coordinates,
           SplitByGroup(model.planeOfRow, model.planes.size()),
           components };
}
} // namespace

Classifier::Classifier(const Model &               model,
                       const ClassifyOptions &     options,
                       const std::vector<double> & priors,
                       const Execution &           execution)
  : m_Model(model)
  , m_FalseAlarmRate(model.typicality.FalseAlarmRate(options.falseAlarmRate))
  , m_LogPriors(ToLogPriors(model, priors))
  , m_Describer(model.reference)
  , m_Mixture(MakeMixture(model))
  , m_GlobalMapper(model.reference, model.options.map, execution)
{
  Validate(options);
  const std::vector<Expert> & experts = model.decision.experts;
  if (std::any_of(experts.begin(), experts.end(), [](const Expert & expert) { return expert.UsesPlanes(); }))
  {
    for (const TangentPlane & plane : model.planes)
    {
      m_PlaneMappers.emplace_back(plane.reference, model.options.map, execution);
    }
  }
}

Classification
Classifier::Classify(const Scan & scan, const Execution & execution) const
{
  return Concerning(scan.Where(), [&] { return Classify(Prepare(m_Model.preparation, scan, execution), execution); });
}

Classification
Classifier::Classify(const PreparedScan & prepared, const Execution & execution) const
{
  const double   share = 1 / static_cast<double>(m_PlaneMappers.size() + 1);
  const Location location = Locate(prepared.density, execution.Stage(0, share));
  const Vector   logits = ScoreClasses(prepared.density, location, execution.Stage(share, 1)) + m_LogPriors;

  Classification result;
  result.label = m_Model.labels[ArgMax(logits)];
  result.posteriors = m_Model.IsLabelled() ? ToStd(Softmax(logits.transpose()).transpose()) : std::vector<double>();
  result.logLikelihood = m_Mixture.LogDensity(location[0].coordinates.row(0), location[0].residuals(0));
  result.typicality = m_Model.typicality.Measure(m_Model.views, location);
  result.flags = FlagPreparation(m_Model.preparation, prepared, m_Model.reference);
  if (result.typicality <= m_FalseAlarmRate)
  {
    result.flags.insert(result.flags.begin(), "unlike the training images");
  }
  return result;
}

Location
Classifier::Locate(const Density & density, const Execution & execution) const
{
  return { m_Model.views[0].Locate(m_Describer.DescribeMap(m_GlobalMapper.Map(density, execution).field),
                                   density.total),
           m_Model.views[1].Locate(m_Describer.DescribeVoxels(density), density.total),
           m_Model.views[2].Locate(m_Describer.DescribeEdges(density), density.total) };
}

Vector
Classifier::ScoreClasses(const Density & density, const Location & location, const Execution & execution) const
{
  std::vector<Projection> projections;
  for (std::size_t plane = 0; plane < m_PlaneMappers.size(); ++plane)
  {
    projections.push_back(Project(
      m_Model.planes[plane], m_PlaneMappers[plane].Map(density, execution.Step(plane, m_PlaneMappers.size())).field));
  }
  Vector sum = ToEigen(m_Model.decision.bias);
  for (const Expert & expert : m_Model.decision.experts)
  {
    if (!expert.UsesPlanes())
    {
      const auto view = static_cast<std::size_t>(expert.view);
      sum +=
        expert.weight * (MakeFeatures(expert, m_Model.views[view], location[view]) * expert.coefficients).transpose();
      continue;
    }
    Vector best = Vector::Constant(sum.size(), std::numeric_limits<double>::lowest());
    for (std::size_t index = 0; index < projections.size(); ++index)
    {
      const TangentPlane & plane = m_Model.planes[index];
      double &             score = best(static_cast<Index>(plane.classIndex));
      score = std::max(score, ScorePlane(expert, plane, projections[index], density, m_Model.views[0], execution));
    }
    sum += expert.weight * best;
  }
  return sum;
}
} // namespace itk::lot
