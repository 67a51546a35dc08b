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
  , m_Describer(model.meanSpace, model.viewsKeepTotals)
  , m_Mixture(MakeMixture(model))
  , m_MeanLogarithm(model.meanSpace, execution)
{
  Validate(options);
  if (model.ensemble.IsFitted())
  {
    m_Ensemble.emplace(model.ensemble, model);
  }
  const auto & rules = model.blend.rules;
  if (std::ranges::any_of(rules, [](const auto & rule) { return rule->UsesPlanes(); }))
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
  return Concerning(scan.Where(),
                    [&] { return Classify(Prepare(m_Model.preparation, scan, execution), scan, execution); });
}

Classification
Classifier::Classify(const PreparedScan & prepared, const Scan & scan, const Execution & execution) const
{
  Classification result;
  result.flags = FlagPreparation(m_Model.preparation, prepared, m_Model.meanSpace.GetTemplate());
  const Evidence evidence = GatherEvidence(prepared.density, m_Model.adjustment.Encode(scan, result.flags), execution);
  const Location & location = evidence.location;
  if (m_Model.PredictsNumbers())
  {
    result.number = m_Model.interval(m_Model.scale.ToNumber(m_Model.ensemble.means[0] + evidence.departures(0)));
  }
  else
  {
    const VectorXd logits = ComputeLogits(evidence, execution.Stage(1, 1));
    result.label = m_Model.labels[ArgMax(logits)];
    result.posteriors = m_Model.IsLabelled() ? ToStd(Softmax(logits.transpose()).transpose()) : std::vector<double>();
  }
  result.logLikelihood = m_Mixture.LogDensity(location[0].coordinates.row(0), location[0].residuals(0));
  result.typicality = m_Model.typicality.Measure(m_Model.views, location);
  if (result.typicality <= m_FalseAlarmRate)
  {
    result.flags.insert(result.flags.begin(), "unlike the training images");
  }
  return result;
}

VectorXd
Classifier::ComputeLogits(const Evidence & evidence, const Execution & execution) const
{
  VectorXd logits = ToEigen(m_Model.blend.bias);
  if (m_Ensemble)
  {
    logits += m_Model.blend.ensembleWeight * m_Model.ensemble.ToLogits(evidence.departures).transpose();
  }
  for (const auto & rule : m_Model.blend.rules)
  {
    logits += rule->GetState().weight * rule->Score(m_Model, evidence, execution).transpose();
  }
  return logits + m_LogPriors;
}

Evidence
Classifier::GatherEvidence(const Density & image, const VectorXd & covariates, const Execution & execution) const
{
  const std::size_t   maps = m_PlaneLogarithms.size() + 1;
  Evidence            evidence{ {}, &image };
  const TangentVector vector = m_MeanLogarithm(image, execution.Step(0, maps));
  std::vector<float>  localSource;
  for (std::size_t view = 0; view < (m_Ensemble ? NumberOfViews : NumberOfSpatialViews); ++view)
  {
    const auto         kind = static_cast<ViewKind>(view);
    std::vector<float> descriptor = m_Describer.Describe(kind, image, vector);
    evidence.location[view] = m_Model.views[view].Locate(descriptor, image.total, covariates);
    if (kind == LocalView::GetSource(m_Model.meanSpace))
    {
      localSource = std::move(descriptor);
    }
  }
  if (m_Ensemble)
  {
    evidence.departures = (*m_Ensemble)(evidence.location, localSource, covariates);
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
