#include "study/Scores.h"

#include "cohort/Folds.h"
#include "statistics/LeastSquares.h"
#include "statistics/Metrics.h"

namespace itk::lot
{
namespace
{
/** For all scans, along the direction that these rows give, in standard deviations of their scores. */
VectorXd
Score(const MatrixXd & points, const Predictors & predictors, Layout layout, const Rows & rows)
{
  const Predictors  own = predictors.Subset(rows);
  const LinearModel model(own, layout);
  const VectorXd    raw = points * FitRidge(model.Residuals(SelectRows(points, rows)), model.Residuals(own.effects));
  const VectorXd    scores =
    raw - AppendOnes(predictors.covariates) * SolveLeastSquares(AppendOnes(own.covariates), SelectRows(raw, rows));
  return scores / std::sqrt(SelectRows(scores, rows).cwiseAbs2().mean() + 1e-100);
}

std::vector<Fold>
MakeScoringFolds(const Design & design, Layout layout, unsigned int seed)
{
  constexpr std::size_t folds = 10;
  Outcome               outcome = Outcome::OfNumbers(design.variable);
  if (!design.groups.empty())
  {
    outcome = {};
    outcome.classes.ofRow.assign(design.variable.data(), design.variable.data() + design.variable.size());
    outcome.classes.count = design.groups.size();
    outcome.classes.labels = design.groups;
  }
  Cohort cohort = design.cohort;
  for (Scan & scan : cohort)
  {
    scan.subject = layout == Layout::WithinFewSubjects ? "" : scan.subject;
  }
  Notes known;
  return FoldSource(cohort, outcome, seed, known).Stratify(folds);
}
} // namespace

void
FindScores(const MatrixXd &    points,
           const Design &      design,
           const LinearModel & model,
           const Contrast &    contrast,
           unsigned int        seed,
           Comparison &        result)
{
  // Any other groups lie midway, and so do not steer the direction.
  Predictors predictors = design.predictors;
  if (design.groups.size() > 2)
  {
    const auto isIn = [&](std::size_t group) {
      return (design.variable.array() == static_cast<double>(group)).cast<double>();
    };
    predictors.effects = isIn(contrast.to) - isIn(contrast.from);
  }
  const bool     hasSlopes = model.GetLayout() == Layout::Slopes;
  const MatrixXd data = hasSlopes ? SelectRows(model.ToRows(points), predictors.subjects.ofRow) : points;
  const Layout   layout = hasSlopes ? Layout::BetweenSubjects : model.GetLayout();
  VectorXd       scores = VectorXd::Zero(points.rows());
  for (const Fold & fold : MakeScoringFolds(design, layout, seed))
  {
    AssignRows(scores, fold.heldOut, SelectRows(Score(data, predictors, layout, fold.training), fold.heldOut));
  }
  const LinearModel adjusted(predictors, layout);
  result.correlation =
    design.groups.size() > 2 ? NAN : Correlation(adjusted.Residuals(scores), adjusted.Residuals(predictors.effects));
  for (EigenIndex row = 0; row < scores.size(); ++row)
  {
    result.scores.push_back({ design.cohort[row].name, design.cohort[row].subject, design.variable(row), scores(row) });
  }
}
} // namespace itk::lot
