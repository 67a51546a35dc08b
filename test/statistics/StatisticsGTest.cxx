#include "statistics/KMeans.h"
#include "statistics/Ppca.h"
#include "statistics/Random.h"

#include <gtest/gtest.h>

namespace itk::lot::test
{
namespace
{
Matrix
Normals(Index rows, Index columns, unsigned int seed)
{
  Random random(seed, 0);
  return Matrix::NullaryExpr(rows, columns, [&] { return random.Normal(); });
}

TEST(Ppca, RecoversAPlantedModel)
{
  constexpr Index rows = 400;
  constexpr Index dimensions = 60;
  Matrix          loadings = Matrix::Zero(dimensions, 2);
  loadings.col(0).head(25).setConstant(1.0);
  loadings.col(1).tail(16).setConstant(0.5);
  const Matrix data = (Normals(rows, 2, 1) * loadings.transpose() + 0.3 * Normals(rows, dimensions, 2)).array() + 7;

  const Ppca   ppca = FitPpca(data * data.transpose(), 2, dimensions, 1e-12);
  const Matrix directions = data.transpose() * ppca.coefficients;
  EXPECT_TRUE((directions.transpose() * directions).isIdentity(1e-8));
  EXPECT_NEAR(ppca.noise, 0.09, 0.003);
  for (Index component = 0; component < 2; ++component)
  {
    const Vector loading = directions.col(component) * std::sqrt(ppca.variances(component) - ppca.noise);
    EXPECT_NEAR(std::abs(loading.dot(loadings.col(component))) / loadings.col(component).squaredNorm(), 1, 0.1);
  }
}

TEST(Ppca, DividesByTheNumberOfRows)
{
  Matrix data(4, 3);
  data << 2, 0, 0, -2, 0, 0, 0, 1, 0, 0, -1, 0;
  const Ppca ppca = FitPpca(data * data.transpose(), 1, 3, 1e-12);
  EXPECT_NEAR(ppca.variances(0), 2, 1e-12);
  EXPECT_NEAR(ppca.noise, 0.25, 1e-12);
}

TEST(Ppca, KeepsOnlyTheComponentsThatTheDataHas)
{
  const Matrix data = Normals(3, 50, 1).replicate(2, 1);
  const Ppca   ppca = FitPpca(data * data.transpose(), 10, 50, 1e-12);
  EXPECT_EQ(ppca.variances.size(), 2);
  EXPECT_GT(ppca.noise, 0);
  EXPECT_EQ(FitPpca(Matrix::Ones(1, 1), 10, 50, 1e-12).variances.size(), 0);
}

TEST(KMeans, FindsPlantedClusters)
{
  const Matrix data = 10 * Normals(3, 8, 1).replicate(4, 1) + Normals(12, 8, 2);
  EXPECT_EQ(KMeans(data * data.transpose(), 3, 0),
            (std::vector<Rows>{ { 0, 3, 6, 9 }, { 1, 4, 7, 10 }, { 2, 5, 8, 11 } }));
}

TEST(KMeans, LeavesNoClusterWithUnderTwoRows)
{
  Matrix data = Normals(9, 4, 1);
  data.row(0) *= 100;
  const auto clusters = KMeans(data * data.transpose(), 7, 0);
  EXPECT_EQ(clusters.size(), 4U);
  for (const Rows & cluster : clusters)
  {
    EXPECT_GE(cluster.size(), 2U);
  }
  EXPECT_EQ(KMeans(Matrix::Ones(8, 8), 3, 0).size(), 1U);
}
} // namespace
} // namespace itk::lot::test
