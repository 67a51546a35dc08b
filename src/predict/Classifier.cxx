#include "predict/Classifier.h"

#include "base/Error.h"
#include "statistics/Calibration.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
VectorXd
ToLogPriors(const Model & model, const std::vector<double> & priors)
{
  const VectorXd values = ToEigen(priors.empty() ? model.GetClassPriors() : priors);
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
  , m_Describer(model.meanSpace)
  , m_Mixture(MakeMixture(model))
  , m_MeanLogarithm(model.meanSpace, execution)
{
  Validate(options);
  const auto & rules = model.blend.rules;
  if (std::any_of(rules.begin(), rules.end(), [](const auto & rule) { return rule->UsesPlanes(); }))
  {
    for (const TangentPlane & plane : model.planes)
    {
      m_PlaneLogarithms.emplace_back(plane.space, execution);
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
  const Evidence   evidence = GatherEvidence(prepared.density, execution);
  const Location & location = evidence.location;
  VectorXd         logits = ToEigen(m_Model.blend.bias);
  for (const auto & rule : m_Model.blend.rules)
  {
    logits += rule->GetState().weight * rule->Score(m_Model, evidence, execution.Stage(1, 1)).transpose();
  }
  logits += m_LogPriors;

  Classification result;
  result.label = m_Model.labels[ArgMax(logits)];
  result.posteriors = m_Model.IsLabelled() ? ToStd(Softmax(logits.transpose()).transpose()) : std::vector<double>();
  result.logLikelihood = m_Mixture.LogDensity(location[0].coordinates.row(0), location[0].residuals(0));
  result.typicality = m_Model.typicality.Measure(m_Model.views, location);
  result.flags = FlagPreparation(m_Model.preparation, prepared, m_Model.meanSpace.GetTemplate());
  if (result.typicality <= m_FalseAlarmRate)
  {
    result.flags.insert(result.flags.begin(), "unlike the training images");
  }
  return result;
}

Evidence
Classifier::GatherEvidence(const Density & image, const Execution & execution) const
{
  const std::size_t   maps = m_PlaneLogarithms.size() + 1;
  Evidence            evidence{ {}, &image };
  const TangentVector vector = m_MeanLogarithm(image, execution.Step(0, maps));
  for (std::size_t view = 0; view < NumberOfViews; ++view)
  {
    evidence.location[view] =
      m_Model.views[view].Locate(m_Describer.Describe(static_cast<ViewKind>(view), image, vector), image.total);
  }
  for (std::size_t index = 0; index < m_PlaneLogarithms.size(); ++index)
  {
    const TangentPlane & plane = m_Model.planes[index];
    evidence.projections.emplace_back(&plane,
                                      Project(plane, m_PlaneLogarithms[index](image, execution.Step(index + 1, maps))));
  }
  return evidence;
}
} // namespace itk::lot
