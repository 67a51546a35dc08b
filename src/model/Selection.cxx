#include "model/Selection.h"

#include "statistics/Calibration.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
constexpr std::size_t FewestSubjects = 4;

bool
HasEveryClass(const Rows & rows, const Grouping & classes)
{
  const Rows present = Select(classes.ofRow, rows);
  return std::set(present.begin(), present.end()).size() == classes.count;
}
} // namespace

std::vector<Fold>
MakeInnerFolds(const Grouping & classes, const Grouping & subjects, unsigned int seed)
{
  const std::vector<Fold> folds = MakeFolds(classes, subjects, InnerFolds, seed);
  const bool              isUsable =
    CountFewestSubjects(classes, subjects) >= FewestSubjects &&
    std::all_of(folds.begin(), folds.end(), [&](const Fold & fold) { return HasEveryClass(fold.training, classes); });
  return isUsable ? folds : std::vector<Fold>();
}

Selection::Selection(const Model &    model,
                     const MapStore & store,
                     const Grouping & classes,
                     const Grouping & subjects,
                     std::size_t      components)
  : m_Model(model)
  , m_Store(store)
  , m_Classes(classes)
  , m_Components(components)
{
  if (classes.count < 2)
  {
    return;
  }
  m_Folds = MakeInnerFolds(classes, subjects, model.options.seed);
  const auto families = ListCandidates(model.options, components);
  for (std::size_t family = 0; family < families.size(); ++family)
  {
    for (const Expert & expert : families[family])
    {
      m_Candidates.push_back({ expert,
                               family,
                               Matrix::Constant(Count(classes.ofRow),
                                                static_cast<Index>(classes.count),
                                                std::numeric_limits<double>::lowest()) });
    }
  }
}

bool
Selection::NeedsPlanes() const
{
  return !m_Folds.empty() && m_Candidates[0].expert.UsesPlanes();
}

void
Selection::ScoreHeldOut(const Embedding & embedding, const Rows & members, const Execution & execution)
{
  const auto column = static_cast<Index>(m_Classes.ofRow[members[0]]);
  for (std::size_t index = 0; index < m_Folds.size(); ++index)
  {
    const Fold & fold = m_Folds[index];
    Rows         training;
    std::set_intersection(
      members.begin(), members.end(), fold.training.begin(), fold.training.end(), std::back_inserter(training));
    if (training.empty())
    {
      continue;
    }
    const TangentPlane plane =
      FitPlane(embedding, training, Select(m_Store.GetScales(), training), m_Components, execution);
    m_Store.Limit(execution.Step(index, m_Folds.size()))
      .ForEachItem(fold.heldOut.size(), [&](std::size_t item, const Execution & threads) {
        const std::size_t row = fold.heldOut[item];
        const Projection  projection = Project(plane, embedding.maps.Read(row));
        const Density     density = m_Store.GetDensity(row);
        for (Candidate & candidate : m_Candidates)
        {
          if (candidate.expert.UsesPlanes())
          {
            double & best = candidate.scores(static_cast<Index>(row), column);
            best = std::max(best, ScorePlane(candidate.expert, plane, projection, density, m_Model.views[0], threads));
          }
        }
      });
  }
}

void
Selection::ScoreInView(Candidate & candidate) const
{
  const View & view = m_Model.GetView(candidate.expert.view);
  for (const Fold & fold : m_Folds)
  {
    AssignRows(candidate.scores,
               fold.heldOut,
               MakeFeatures(candidate.expert, view, view.training.Subset(fold.heldOut)) *
                 FitCoefficients(candidate.expert, view, m_Classes, fold.training));
  }
}

auto
Selection::ChooseSettings(const Execution & execution) -> std::vector<const Candidate *>
{
  std::vector<double> losses(m_Candidates.size());
  execution.ForEachItem(m_Candidates.size(), [&](std::size_t index, const Execution &) {
    if (!m_Candidates[index].expert.UsesPlanes())
    {
      ScoreInView(m_Candidates[index]);
    }
    losses[index] = Calibrate({ m_Candidates[index].scores }, m_Classes.ofRow).loss;
  });
  std::vector<const Candidate *> chosen;
  for (std::size_t index = 0, best = 0; index < m_Candidates.size(); ++index)
  {
    const std::size_t family = m_Candidates[index].family;
    best = family == chosen.size() || losses[index] < losses[best] ? index : best;
    chosen.resize(family + 1);
    chosen[family] = &m_Candidates[best];
  }
  return chosen;
}

Decision
Selection::Blend(const std::vector<const Candidate *> & chosen) const
{
  std::vector<Matrix> scores(chosen.size());
  std::transform(
    chosen.begin(), chosen.end(), scores.begin(), [](const Candidate * candidate) { return candidate->scores; });
  const Calibration calibration = Calibrate(scores, m_Classes.ofRow);

  Decision decision{ {}, ToStd(calibration.bias), true, 0 };
  Matrix   logits = (calibration.bias + calibration.logPriors).transpose().replicate(scores[0].rows(), 1);
  for (Index index = 0; index < Count(chosen); ++index)
  {
    if (calibration.weights(index) > 0)
    {
      decision.experts.push_back(chosen[index]->expert);
      decision.experts.back().weight = calibration.weights(index);
      logits += calibration.weights(index) * scores[index];
    }
  }
  decision.innerPosteriors = Softmax(logits);
  for (Index row = 0; row < logits.rows(); ++row)
  {
    decision.innerAccuracy +=
      ArgMax(logits.row(row)) == m_Classes.ofRow[row] ? 1 / static_cast<double>(logits.rows()) : 0;
  }
  return decision;
}

Decision
Selection::DecideWithoutFolds() const
{
  Decision   decision{ {}, std::vector<double>(m_Classes.count), false, 0 };
  const bool isBlend = !m_Candidates.empty() && m_Candidates.back().family > 0;
  for (std::size_t index = 0; index < m_Candidates.size(); ++index)
  {
    const Expert & expert = m_Candidates[index].expert;
    const bool     isFirst = index == 0 || m_Candidates[index - 1].family != m_Candidates[index].family;
    // Only the scores of order one can be added without calibration.
    if (isFirst && !(isBlend && expert.rule == Rule::Tangent))
    {
      decision.experts.push_back(expert);
    }
  }
  for (Expert & expert : decision.experts)
  {
    expert.weight /= static_cast<double>(decision.experts.size());
  }
  return decision;
}

Decision
Selection::Decide(const Execution & execution)
{
  Decision decision = m_Folds.empty() ? DecideWithoutFolds() : Blend(ChooseSettings(execution));
  for (Expert & expert : decision.experts)
  {
    if (!expert.UsesPlanes())
    {
      expert.coefficients =
        FitCoefficients(expert, m_Model.GetView(expert.view), m_Classes, AllRows(m_Classes.ofRow.size()));
    }
  }
  return decision;
}
} // namespace itk::lot
