#include "Support.h"

#include "cohort/Folds.h"
#include "statistics/Calibration.h"
#include "statistics/KMeans.h"
#include "statistics/Mixture.h"
#include "statistics/Random.h"

#include <gtest/gtest.h>

namespace itk::lot::test
{
namespace
{
MatrixXd
Normals(EigenIndex rows, EigenIndex columns, unsigned int seed)
{
  Random random(seed, 0);
  return MatrixXd::NullaryExpr(rows, columns, [&] { return random.Normal(); });
}

TEST(Ppca, RecoversAPlantedModel)
{
  constexpr EigenIndex rows = 400;
  constexpr EigenIndex dimensions = 60;
  MatrixXd             loadings = MatrixXd::Zero(dimensions, 2);
  loadings.col(0).head(25).setConstant(1.0);
  loadings.col(1).tail(16).setConstant(0.5);
  const MatrixXd data = (Normals(rows, 2, 1) * loadings.transpose() + 0.3 * Normals(rows, dimensions, 2)).array() + 7;

  const Ppca     ppca = FitPpca(data * data.transpose(), 2, dimensions, 1e-12);
  const MatrixXd directions = data.transpose() * ppca.coefficients;
  EXPECT_TRUE((directions.transpose() * directions).isIdentity(1e-8));
  EXPECT_NEAR(ppca.noise, 0.09, 0.003);
  for (EigenIndex component = 0; component < 2; ++component)
  {
    const VectorXd loading = directions.col(component) * std::sqrt(ppca.variances(component) - ppca.noise);
    EXPECT_NEAR(std::abs(loading.dot(loadings.col(component))) / loadings.col(component).squaredNorm(), 1, 0.1);
  }
}

TEST(Ppca, DividesByTheNumberOfRows)
{
  MatrixXd data(4, 3);
  data << 2, 0, 0, -2, 0, 0, 0, 1, 0, 0, -1, 0;
  const Ppca ppca = FitPpca(data * data.transpose(), 1, 3, 1e-12);
  EXPECT_NEAR(ppca.variances(0), 2, 1e-12);
  EXPECT_NEAR(ppca.noise, 0.25, 1e-12);
}

TEST(Ppca, KeepsOnlyTheComponentsThatTheDataHas)
{
  const MatrixXd data = Normals(3, 50, 1).replicate(2, 1);
  const Ppca     ppca = FitPpca(data * data.transpose(), 10, 50, 1e-12);
  EXPECT_EQ(ppca.variances.size(), 2);
  EXPECT_GT(ppca.noise, 0);
  EXPECT_EQ(FitPpca(MatrixXd::Ones(1, 1), 10, 50, 1e-12).variances.size(), 0);
}

TEST(KMeans, FindsPlantedClusters)
{
  const MatrixXd data = 10 * Normals(3, 8, 1).replicate(4, 1) + Normals(12, 8, 2);
  EXPECT_EQ(KMeans(data * data.transpose(), 3, 0),
            (std::vector<Rows>{ { 0, 3, 6, 9 }, { 1, 4, 7, 10 }, { 2, 5, 8, 11 } }));
}

TEST(KMeans, LeavesNoClusterWithUnderTwoRows)
{
  MatrixXd data = Normals(9, 4, 1);
  data.row(0) *= 100;
  const auto clusters = KMeans(data * data.transpose(), 7, 0);
  EXPECT_EQ(clusters.size(), 4U);
  for (const Rows & cluster : clusters)
  {
    EXPECT_GE(cluster.size(), 2U);
  }
  EXPECT_EQ(KMeans(MatrixXd::Ones(8, 8), 3, 0).size(), 1U);
}

TEST(LeadingEigenpairs, FindsThoseOfALargeMatrix)
{
  const VectorXd   scales = VectorXd::LinSpaced(200, 0, -20).array().exp();
  const MatrixXd   data = Normals(600, 200, 1) * scales.asDiagonal();
  const Eigenpairs large = LeadingEigenpairs(data * data.transpose(), 5);
  EXPECT_TRUE(large.values.isApprox(LeadingEigenpairs(data.transpose() * data, 5).values, 1e-9));
  EXPECT_TRUE((data * (data.transpose() * large.vectors)).isApprox(large.vectors * large.values.asDiagonal(), 1e-7));
}

TEST(Calibrate, RecoversPlantedWeightsAndDropsNoise)
{
  const MatrixXd scores = Normals(6000, 3, 1);
  const MatrixXd posteriors = Softmax(2 * scores);
  Random         random(2, 0);
  Rows           classes;
  for (EigenIndex row = 0; row < scores.rows(); ++row)
  {
    classes.push_back(random.Choose(ToStd(posteriors.row(row))));
  }
  const Calibration calibration = Calibrate({ Normals(6000, 3, 3), 10 * scores, -scores }, classes);
  EXPECT_NEAR(calibration.weights(0), 0, 0.05);
  EXPECT_NEAR(calibration.weights(1), 0.2, 0.01);
  EXPECT_EQ(calibration.weights(2), 0);
}

TEST(Mixture, HasADensityThatIntegratesToOne)
{
  const MatrixXd points = Normals(40, 2, 1) * Eigen::Vector2d(2, 0.5).asDiagonal();
  const Mixture  mixture(points, { { 0, 1, 2, 3, 4, 5 }, { 6, 7, 8, 9, 10, 11, 12, 13, 14 } }, 1);
  double         integral = 0;
  for (int step = 0; step < 100 * 100; ++step)
  {
    integral +=
      0.09 * std::exp(mixture.LogDensity(0.3 * Eigen::Vector2d(step % 100 - 50, std::floor(step / 100.0) - 50)));
  }
  EXPECT_NEAR(integral, 1, 1e-3);
}

TEST(ChooseNumberOfClusters, FindsThePlantedNumber)
{
  Notes          notes;
  const Grouping oneClass{ Rows(120), 1 };
  const auto     folds = FoldSource(Cohort(120, MakeBars(1, 0)[0]), { { oneClass, { "" } } }, 0, notes).Stratify(5);
  EXPECT_EQ(ChooseNumberOfClusters(Normals(120, 12, 2), oneClass, folds, 2, 0), 1U);
  EXPECT_EQ(ChooseNumberOfClusters(6 * Normals(4, 12, 1).replicate(30, 1) + Normals(120, 12, 2), oneClass, folds, 2, 0),
            4U);
}
} // namespace
} // namespace itk::lot::test
