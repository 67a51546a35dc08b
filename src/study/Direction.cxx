#include "study/Direction.h"

#include "cohort/Folds.h"
#include "embed/ViewFit.h"
#include "grid/Ceiling.h"
#include "statistics/Metrics.h"

#include ITK_EIGEN(QR)

namespace itk::lot
{
namespace
{
/** The data less what the covariates explain, going by these rows alone. */
MatrixXd
Adjust(const MatrixXd & data, const MatrixXd & covariates, const Rows & rows)
{
  const MatrixXd design = AppendOnes(covariates);
  return data - design * SelectRows(design, rows).completeOrthogonalDecomposition().solve(SelectRows(data, rows));
}

/** For all scans, along the direction that these rows give, in standard deviations of their scores. */
VectorXd
Score(const MatrixXd & points, const Design & design, const Rows & rows, unsigned int seed)
{
  const Grouping    subjects = GroupByKey(Select(design.subjects.ofRow, rows));
  const VectorXd    variable = SelectRows(design.variable, rows);
  const LinearModel model(variable, SelectRows(design.covariates, rows), subjects, 0, seed);
  const VectorXd    scores = Adjust(points, design.covariates, rows) *
                          FitRidge(model.Residuals(SelectRows(points, rows)), model.Residuals(variable));
  return scores / std::sqrt(SelectRows(scores, rows).cwiseAbs2().mean() + 1e-100);
}

void
CrossValidate(const MatrixXd & points, const Design & design, unsigned int seed, Comparison & result)
{
  constexpr std::size_t folds = 10;
  const VectorXd &      variable = design.variable;
  Outcome               outcome = Outcome::OfNumbers(variable);
  if (!design.groups.empty())
  {
    outcome = {};
    outcome.classes.ofRow.assign(variable.data(), variable.data() + variable.size());
    outcome.classes.count = design.groups.size();
    outcome.classes.labels = design.groups;
  }
  Notes    known;
  VectorXd scores(variable.size());
  for (const Fold & fold : FoldSource(design.cohort, outcome, seed, known).Stratify(folds))
  {
    AssignRows(scores, fold.heldOut, SelectRows(Score(points, design, fold.training, seed), fold.heldOut));
  }
  const Rows all = AllRows(design.cohort.size());
  result.correlation =
    Correlation(Adjust(scores, design.covariates, all), Adjust(design.variable, design.covariates, all));
  for (EigenIndex row = 0; row < scores.size(); ++row)
  {
    result.scores.push_back({ design.cohort[row].name, design.cohort[row].subject, design.variable(row), scores(row) });
  }
}
} // namespace

void
FindDirection(const MapStore &          store,
              const Design &            design,
              const LinearModel &       model,
              const ComparisonOptions & options,
              Comparison &              result,
              const Execution &         execution)
{
  const Rows         all = AllRows(store.GetNumberOfRows());
  const TangentSpace space(store.GetMeanDensity(all, execution), options.map, store.GetPreparation().UsesTotals());
  const RowStore     vectors = store.ComputeMaps(space, all, execution.Stage(0, 0.9));
  const bool         hasSeparateTotals = store.GetPreparation().UsesTotals() && !space.HoldsTotals();
  const MatrixXd     points =
    FitView(ViewKind::Transport,
            store,
            space,
            DescribeCohort(ViewKind::Transport, store, space, vectors, execution.Stage(0.9, 0.95)),
            execution.Stage(0.95, 1))
      .training.coordinates;
  result.globalP = model.TestJointly(points);
  CrossValidate(points, design, options.seed, result);

  // The weights also cancel noise, so what is shown is the maps' covariance with the score (Haufe et al., 2014).
  const VectorXd      weights = Score(points, design, all, options.seed) / static_cast<double>(all.size());
  const TangentVector direction{ Combine(vectors, all, weights, execution) };
  result.direction = space.ToVelocity(direction);
  result.directionGrowth = space.HasGrowth() ? space.ToGrowthRate(direction) : Raster();
  const double        slope = hasSeparateTotals ? weights.dot(ToEigen(store.GetTotals()).array().log().matrix()) : 0;
  const TangentVector centre{ Average(vectors, all, execution) };
  double              peak = 0;
  for (const Scale & scale : store.GetScales())
  {
    peak = std::max(peak, scale.peak / scale.total);
  }
  for (const float deviations : { -2.0F, -1.0F, 0.0F, 1.0F, 2.0F })
  {
    TangentVector vector = centre;
    vector.AddScaled(deviations, direction);
    Density image = space.Exponential(vector, execution.Stage(1, 1));
    SpreadAbove(image, static_cast<float>(peak));
    image.total *= std::exp(deviations * slope);
    result.images.push_back(ToImage(std::move(image)));
  }
  result.mean = ToImage(space.GetTemplate());
}
} // namespace itk::lot
