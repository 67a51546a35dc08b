#include "predict/Stacking.h"

#include "model/PlaneFit.h"
#include "predict/Rules.h"
#include "statistics/Regression.h"

#include <algorithm>

namespace itk::lot
{
Stacking::Stacking(const MixtureModel &   model,
                   const MapStore &       store,
                   const FoldSource &     folds,
                   std::size_t            components,
                   const FittedEnsemble & ensemble)
  : m_Model(model)
  , m_Store(store)
  , m_Outcome(folds.GetOutcome())
  , m_Components(components)
  , m_Ensemble(ensemble)
{
  const Grouping & classes = m_Outcome.classes;
  if (classes.count < 2)
  {
    return;
  }
  m_Folds = folds.MakeInnerFolds();
  const bool hasEnsemble = ensemble.ensemble.IsFitted();
  m_HeldOut = hasEnsemble && !m_Folds.empty() ? ensemble.rows : ListHeldOut(m_Folds);
  m_RowWeights = WeighSubjectsEqually(GroupByKey(Select(folds.GetSubjects().ofRow, m_HeldOut)));
  if (hasEnsemble && !CanImproveOnEnsemble())
  {
    return;
  }
  const MatrixXd unscored = MatrixXd::Constant(
    Count(classes.ofRow), static_cast<EigenIndex>(classes.count), std::numeric_limits<double>::lowest());
  const auto families = ListCandidates(model, components);
  for (std::size_t family = 0; family < families.size(); ++family)
  {
    for (const RuleState & state : families[family])
    {
      m_Candidates.push_back({ MakeRule(state), family, unscored });
    }
  }
}

bool
Stacking::CanImproveOnEnsemble() const
{
  // Regression on indicators is weak for many classes, but better weights can be learned only from clear cases.
  constexpr double fewestSubjects = 50;
  constexpr double mostErrorsLeft = 1.0 / 3;
  if (m_Outcome.classes.count < 3 || m_RowWeights.sum() < fewestSubjects || !m_Model.options.views.empty())
  {
    return false;
  }
  return 1 - CalibrateEnsemble().innerAccuracy < mostErrorsLeft * (1 - ToEigen(m_Model.GetClassPriors()).maxCoeff());
}

bool
Stacking::HasPlaneRules() const
{
  return std::ranges::any_of(m_Candidates, [](const Candidate & candidate) { return candidate.rule->UsesPlanes(); });
}

void
Stacking::ScoreHeldOut(const Embedding & embedding, const Rows & members, const Execution & execution)
{
  for (std::size_t index = 0; index < m_Folds.size(); ++index)
  {
    const Fold & fold = m_Folds[index];
    Rows         training;
    std::ranges::set_intersection(members, fold.training, std::back_inserter(training));
    if (training.empty())
    {
      continue;
    }
    TangentPlane plane = FitPlane(embedding, training, Select(m_Store.GetScales(), training), m_Components, execution);
    plane.classIndex = m_Outcome.classes.ofRow[members[0]];
    m_Store.Limit(execution.Step(index, m_Folds.size()))
      .ForEachItem(fold.heldOut.size(), [&](std::size_t item, const Execution & threads) {
        const std::size_t row = fold.heldOut[item];
        const Density     image = m_Store.GetDensity(row);
        const Evidence    evidence{ {}, &image, { { &plane, Project(plane, { embedding.vectors.Read(row) }) } } };
        for (Candidate & candidate : m_Candidates)
        {
          if (candidate.rule->UsesPlanes())
          {
            auto best = candidate.scores.row(static_cast<EigenIndex>(row));
            best = best.cwiseMax(candidate.rule->Score(m_Model, evidence, threads));
          }
        }
      });
  }
}

void
Stacking::ScoreInViews(Candidate & candidate) const
{
  for (const Fold & fold : m_Folds)
  {
    Evidence evidence;
    for (std::size_t view = 0; view < NumberOfSpatialViews; ++view)
    {
      evidence.location[view] = m_Model.views[view].training.Subset(fold.heldOut);
    }
    candidate.rule->Fit(m_Model, m_Outcome, fold.training);
    AssignRows(candidate.scores, fold.heldOut, candidate.rule->Score(m_Model, evidence, {}));
  }
}

auto
Stacking::ChooseSettings(const Execution & execution) -> std::vector<const Candidate *>
{
  std::vector<double> losses(m_Candidates.size());
  execution.ForEachItem(m_Candidates.size(), [&](std::size_t index, const Execution &) {
    if (!m_Candidates[index].rule->UsesPlanes())
    {
      ScoreInViews(m_Candidates[index]);
    }
    losses[index] = Calibrate({ SelectRows(m_Candidates[index].scores, m_HeldOut) },
                              Select(m_Outcome.classes.ofRow, m_HeldOut),
                              m_RowWeights)
                      .loss;
  });
  std::vector<const Candidate *> chosen;
  for (std::size_t index = 0; index < m_Candidates.size(); ++index)
  {
    const Candidate & candidate = m_Candidates[index];
    if (candidate.family == chosen.size())
    {
      chosen.push_back(&candidate);
    }
    else if (losses[index] < losses[chosen.back() - m_Candidates.data()])
    {
      chosen.back() = &candidate;
    }
  }
  return chosen;
}

Blend
Stacking::StartBlend(const Calibration & calibration, const std::vector<MatrixXd> & scores) const
{
  Blend    blend{ {}, ToStd(calibration.bias), true, 0, m_HeldOut };
  MatrixXd logits = (calibration.bias + calibration.logPriors).transpose().replicate(scores[0].rows(), 1);
  for (EigenIndex index = 0; index < Count(scores); ++index)
  {
    if (calibration.weights(index) > 0)
    {
      logits += calibration.weights(index) * scores[index];
    }
  }
  blend.innerPosteriors = Softmax(logits);
  for (EigenIndex row = 0; row < logits.rows(); ++row)
  {
    const bool isRight = ArgMax(logits.row(row)) == m_Outcome.classes.ofRow[m_HeldOut[row]];
    blend.innerAccuracy += isRight ? 1 / static_cast<double>(logits.rows()) : 0;
  }
  blend.ensembleWeight = m_Ensemble.ensemble.IsFitted() ? calibration.weights(Count(scores) - 1) : 0;
  return blend;
}

Blend
Stacking::CalibrateEnsemble() const
{
  const MatrixXd logits = m_Ensemble.ensemble.ToLogits(m_Ensemble.departures);
  return StartBlend(CalibrateLogits(logits, Select(m_Outcome.classes.ofRow, m_HeldOut), m_RowWeights), { logits });
}

Blend
Stacking::FitWeights(const std::vector<const Candidate *> & chosen) const
{
  std::vector<MatrixXd> scores(chosen.size());
  std::ranges::transform(
    chosen, scores.begin(), [this](const Candidate * candidate) { return SelectRows(candidate->scores, m_HeldOut); });
  if (m_Ensemble.ensemble.IsFitted())
  {
    scores.push_back(m_Ensemble.ensemble.ToLogits(m_Ensemble.departures));
  }
  const Calibration calibration = Calibrate(scores, Select(m_Outcome.classes.ofRow, m_HeldOut), m_RowWeights);
  Blend             blend = StartBlend(calibration, scores);
  for (const std::size_t index : FindPositiveEntries(calibration.weights.head(Count(chosen))))
  {
    blend.rules.push_back(Adopt(*chosen[index], calibration.weights(static_cast<EigenIndex>(index))));
  }
  return blend;
}

Blend
Stacking::AverageDefaults() const
{
  std::vector<const Candidate *> defaults;
  for (std::size_t index = 0; index < m_Candidates.size(); ++index)
  {
    const Candidate & candidate = m_Candidates[index];
    const bool        isFirst = index == 0 || m_Candidates[index - 1].family != candidate.family;
    if (isFirst && (!IsBlend(m_Model.options.rule) || candidate.rule->HasUnitScale()))
    {
      defaults.push_back(&candidate);
    }
  }
  Blend blend{ {}, std::vector<double>(m_Outcome.classes.count), false, 0 };
  blend.ensembleWeight = m_Ensemble.ensemble.IsFitted() ? 1 : 0;
  for (const Candidate * candidate : defaults)
  {
    blend.rules.push_back(Adopt(*candidate, candidate->rule->GetState().weight / static_cast<double>(defaults.size())));
  }
  return blend;
}

std::shared_ptr<const DecisionRule>
Stacking::Adopt(const Candidate & candidate, double weight) const
{
  RuleState state = candidate.rule->GetState();
  state.weight = weight;
  std::shared_ptr<DecisionRule> rule = MakeRule(std::move(state));
  rule->Fit(m_Model, m_Outcome, AllRows(m_Store.GetNumberOfRows()));
  return rule;
}

Blend
Stacking::Decide(const Execution & execution)
{
  if (m_Folds.empty())
  {
    return AverageDefaults();
  }
  return m_Candidates.empty() ? CalibrateEnsemble() : FitWeights(ChooseSettings(execution));
}
} // namespace itk::lot
