#include "study/Direction.h"

#include "model/Descriptors.h"
#include "model/TangentPlane.h"
#include "model/View.h"
#include "statistics/Metrics.h"
#include "transport/Ceiling.h"
#include "transport/VectorKernels.h"

#include ITK_EIGEN(QR)

namespace itk::lot
{
namespace
{
/** The data less what the covariates explain, going by these rows alone. */
Matrix
Adjust(const Matrix & data, const Matrix & covariates, const Rows & rows)
{
  const Matrix design = AppendOnes(covariates);
  return data - design * SelectRows(design, rows).completeOrthogonalDecomposition().solve(SelectRows(data, rows));
}

/** For all scans, along the direction that these rows give, in standard deviations of their scores. */
Vector
Score(const Matrix & points, const Design & design, const Rows & rows, unsigned int seed)
{
  std::map<std::size_t, std::size_t> numbers;
  Grouping                           subjects;
  for (const std::size_t row : rows)
  {
    subjects.ofRow.push_back(numbers.emplace(design.subjects.ofRow[row], numbers.size()).first->second);
  }
  subjects.count = numbers.size();
  const Vector      variable = SelectRows(design.variable, rows);
  const LinearModel model(variable, SelectRows(design.covariates, rows), subjects, 0, seed);
  const Vector      scores = Adjust(points, design.covariates, rows) *
                        FitRidge(model.Residuals(SelectRows(points, rows)), model.Residuals(variable));
  return scores / std::sqrt(SelectRows(scores, rows).cwiseAbs2().mean() + 1e-100);
}

void
CrossValidate(const Matrix & points, const Design & design, unsigned int seed, Comparison & result)
{
  const Grouping strata{ design.groups.empty()
                           ? Rows(design.cohort.size())
                           : Rows(design.variable.data(), design.variable.data() + design.variable.size()),
                         2 };
  Vector scores(design.variable.size());
  for (const Fold & fold : MakeFolds(strata, design.subjects, 10, seed))
  {
    AssignRows(scores, fold.heldOut, SelectRows(Score(points, design, fold.training, seed), fold.heldOut));
  }
  const Rows all = AllRows(design.cohort.size());
  result.correlation =
    Correlation(Adjust(scores, design.covariates, all), Adjust(design.variable, design.covariates, all));
  for (Index row = 0; row < scores.size(); ++row)
  {
    result.scores.push_back({ design.cohort[row].name, design.cohort[row].subject, design.variable(row), scores(row) });
  }
}
} // namespace

void
FindDirection(const MapStore &    store,
              const Design &      design,
              const LinearModel & model,
              unsigned int        seed,
              Comparison &        result,
              const Execution &   execution)
{
  const Rows      all = AllRows(store.GetNumberOfRows());
  const Density   mean = store.GetMeanDensity(all, execution);
  const RowStore  maps = store.ComputeMaps(mean, all, execution.Stage(0, 0.9));
  const Describer describer(mean);
  RowStore        descriptors = store.MakeRows(all.size(), describer.GetLength(ViewKind::Transport));
  execution.ForEach(all.size(),
                    [&](std::size_t row) { descriptors.Write(row, describer.DescribeMap(maps.Read(row))); });
  const bool   usesTotals = store.GetPreparation().UsesTotals();
  const Matrix points = FitView(descriptors,
                                usesTotals ? store.GetTotals() : std::vector<double>(),
                                Resolution(mean.grid),
                                execution.Stage(0.9, 1))
                          .training.coordinates;
  result.globalP = model.TestJointly(points);
  CrossValidate(points, design, seed, result);

  // The weights also cancel noise, so what is shown is the maps' covariance with the score (Haufe et al., 2014).
  const Vector weights = Score(points, design, all, seed) / static_cast<double>(all.size());
  result.direction = { mean.grid, Combine(maps, all, weights, execution) };
  const double             slope = usesTotals ? weights.dot(ToEigen(store.GetTotals()).array().log().matrix()) : 0;
  const std::vector<float> centre = Average(maps, all, execution);
  double                   peak = 0;
  for (const Scale & scale : store.GetScales())
  {
    peak = std::max(peak, scale.peak / scale.total);
  }
  for (const float deviations : { -2.0F, -1.0F, 0.0F, 1.0F, 2.0F })
  {
    std::vector<float> field = centre;
    AddScaled(field.data(), deviations, result.direction.values.data(), field.size());
    Density image = Pushforward(mean, field.data(), 1, mean.grid, execution.Stage(1, 1));
    SpreadAbove(image, static_cast<float>(peak));
    image.total *= std::exp(deviations * slope);
    result.images.push_back(ToImage(std::move(image)));
  }
  result.mean = ToImage(mean);
}
} // namespace itk::lot
