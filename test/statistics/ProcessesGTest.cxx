#include "statistics/LeastSquares.h"
#include "statistics/PredictionInterval.h"
#include "statistics/Processes.h"
#include "statistics/Random.h"

#include <gtest/gtest.h>

namespace itk::lot::test
{
namespace
{
MatrixXd
DrawNormals(EigenIndex rows, EigenIndex columns, unsigned int seed)
{
  Random random(seed, 0);
  return MatrixXd::NullaryExpr(rows, columns, [&] { return random.Normal(); });
}

/** Twelve subjects, of whom the first four have two rows. */
struct SmallProblem
{
  Grouping   subjects{ { 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11 }, 12 };
  MatrixXd   features = DrawNormals(16, 3, 1);
  MatrixXd   covariates = DrawNormals(16, 1, 2);
  MatrixXd   targets = features.col(0) + covariates + 0.5 * DrawNormals(16, 1, 3);
  Regression regression{ targets, covariates, subjects, WeighSubjectsEqually(subjects) };

  /** The slopes of a plain ridge regression on these features, without one subject and with free covariates. */
  MatrixXd
  Refit(const MatrixXd & columns, double ridge, std::size_t without) const
  {
    VectorXd roots = regression.roots;
    AssignRows(roots, regression.subjects[without], VectorXd::Zero(Count(regression.subjects[without])));
    MatrixXd design = MatrixXd::Zero(16 + columns.cols(), columns.cols() + 2);
    design.topRows(16) << roots.asDiagonal() * columns, roots.asDiagonal() * AppendOnes(covariates);
    design.bottomLeftCorner(columns.cols(), columns.cols()).diagonal().setConstant(std::sqrt(ridge));
    MatrixXd values = MatrixXd::Zero(design.rows(), 1);
    values.topRows(16) = roots.asDiagonal() * targets;
    return SolveLeastSquares(design, values).topRows(columns.cols());
  }

  void
  ExpectHeldOutToEqualRefits(const HeldOut & heldOut, const MatrixXd & columns, double ratio) const
  {
    const MatrixXd projected = regression.Project(columns);
    const MatrixXd adjusted = regression.roots.cwiseInverse().asDiagonal() * projected;
    for (std::size_t subject = 0; subject < subjects.count; ++subject)
    {
      const Rows &   rows = regression.subjects[subject];
      const MatrixXd expected =
        SelectRows(adjusted, rows) * Refit(columns, projected.squaredNorm() / 12 / ratio, subject);
      EXPECT_LT((SelectRows(heldOut.predictions, rows) - expected).norm(), 1e-5) << subject;
    }
  }
};

TEST(Processes, AKernelHoldsASubjectOutAsARefitWould)
{
  const SmallProblem problem;
  const KernelFamily family(problem.regression, problem.features * problem.features.transpose(), 2);
  problem.ExpectHeldOutToEqualRefits(family.HoldOut(VectorXd::Ones(1)), problem.features, 2);
}

TEST(Processes, AFeatureHoldsASubjectOutAsARefitWould)
{
  const SmallProblem  problem;
  const FeatureFamily family(problem.regression, problem.features.leftCols(1).cast<float>());
  // The floor on a feature's variance is a twentieth of the mean.
  problem.ExpectHeldOutToEqualRefits(family.HoldOut(Eigen::Vector3d(0, 1, 0)), problem.features.leftCols(1), 1 / 1.05);
}

TEST(Processes, AFeatureAndItsKernelHaveTheSameEvidence)
{
  const SmallProblem  problem;
  const MatrixXd      feature = problem.features.leftCols(1);
  const FeatureFamily single(problem.regression, feature.cast<float>());
  const KernelFamily  kernel(problem.regression, feature * feature.transpose(), 1 / 1.05);
  EXPECT_NEAR(single.MeasureEvidence()(1), kernel.MeasureEvidence()(0), 1e-5);
  const VectorXd fromFeature = single.HoldOut(Eigen::Vector3d(0, 1, 0)).logEvidence.array() + std::log(3.0);
  EXPECT_LT((fromFeature - kernel.HoldOut(VectorXd::Ones(1)).logEvidence).norm(), 1e-4);
}

TEST(Processes, RepeatingEveryScanAddsNoEvidence)
{
  const MatrixXd features = DrawNormals(10, 4, 1);
  const MatrixXd targets = DrawNormals(10, 1, 2);
  const auto     measure = [&](EigenIndex copies) {
    Grouping subjects{ {}, 10 };
    for (EigenIndex row = 0; row < 10 * copies; ++row)
    {
      subjects.ofRow.push_back(row % 10);
    }
    const Regression regression(
      targets.replicate(copies, 1), MatrixXd(10 * copies, 0), subjects, WeighSubjectsEqually(subjects));
    const MatrixXd all = features.replicate(copies, 1);
    return KernelFamily(regression, all * all.transpose()).MeasureEvidence();
  };
  EXPECT_LT((measure(3) - measure(1)).norm(), 1e-6);
}

TEST(PredictionIntervals, CoverSkewedErrorsOfUnequalSizeAtEverySampleSize)
{
  for (const EigenIndex subjects : { 12, 50, 300 })
  {
    double covered = 0;
    for (unsigned int trial = 0; trial < 300; ++trial)
    {
      const VectorXd predictions = DrawNormals(subjects + 20, 1, 2 * trial);
      const VectorXd errors =
        (0.3 * predictions).array().exp() * ((0.5 * DrawNormals(subjects + 20, 1, 2 * trial + 1)).array().exp() - 1);
      const VectorXd           truth = predictions + errors;
      const PredictionInterval interval =
        FitPredictionInterval(predictions.head(subjects), truth.head(subjects), subjects);
      for (EigenIndex row = subjects; row < truth.size(); ++row)
      {
        const Estimate estimate = interval(predictions(row));
        covered += estimate.low <= truth(row) && truth(row) <= estimate.high ? 1.0 / 6000 : 0;
      }
    }
    EXPECT_NEAR(covered, 0.95, 0.025) << subjects;
  }
}

TEST(PredictionIntervals, StopAtTheEndOfAScaleButNotOfASample)
{
  const VectorXd predictions = DrawNormals(100, 1, 1);
  const VectorXd truth = (predictions + DrawNormals(100, 1, 2)).cwiseMax(0.0);
  const auto     interval = FitPredictionInterval(predictions, truth, 100);
  EXPECT_EQ(interval(-1).value, 0);
  EXPECT_EQ(interval(0.1).low, 0);
  EXPECT_GT(interval(truth.maxCoeff()).high, truth.maxCoeff());
}
} // namespace
} // namespace itk::lot::test
