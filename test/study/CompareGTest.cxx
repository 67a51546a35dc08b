#include "Discs.h"

#include "statistics/Clusters.h"
#include "statistics/Gram.h"
#include "study/Comparison.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
Comparison
CompareBy(const Cohort &           cohort,
          ComparisonOptions        options,
          const PreparationSetup & setup = {},
          const Atlas *            atlas = nullptr)
{
  options.by = options.by.empty() ? "label" : options.by;
  return Compare(cohort, options, setup, {}, atlas, {}, {});
}

TEST(Compare, FindsAPlantedChangeInItsPlaceWithItsSign)
{
  PreparationSetup setup;
  setup.referenceRegion = MakeHalves(1, 0);
  const Raster halves = MakeHalves(1, 2)->Load({});
  const Atlas  atlas{ { halves.grid, { halves.values.begin(), halves.values.end() } }, { { 2, "the spot's side" } } };
  const Comparison result = CompareBy(MakePatients(30, 0.4), {}, setup, &atlas);
  EXPECT_EQ(result.effect + " in " + result.unit, "AD minus CN in SUVR");
  EXPECT_DOUBLE_EQ(result.globalP, 0.001);
  EXPECT_GT(result.correlation, 0.9);

  Raster significant = result.change;
  std::transform(result.p.values.begin(),
                 result.p.values.end(),
                 significant.values.begin(),
                 significant.values.begin(),
                 [](float p, float change) { return p <= 0.05 ? change : 0; });
  const Triple centre = CentreOfMass(ToDensity(significant));
  EXPECT_LT(std::hypot(centre[0] - Spot[0], centre[1] - Spot[1]), 1);
  EXPECT_NEAR(*std::ranges::max_element(significant.values), 0.37, 0.05);
  EXPECT_NEAR(result.regions.at(0).change, 0, 0.002);
  EXPECT_LT(result.regions.at(1).p, 0.01);
  const std::size_t spot = *FindNearestVoxel(DiscGrid.size, Invert(IndexToWorld(DiscGrid))(Spot));
  EXPECT_NEAR(result.images.at(3).values[spot] - result.images.at(1).values[spot], 0.37, 0.08);

  const Cluster & first =
    *std::ranges::find_if(result.clusters, [](const Cluster & each) { return each.measure == "uptake"; });
  EXPECT_EQ(first.sign, 1);
  EXPECT_LT(std::hypot(first.peak[0] + Spot[0], first.peak[1] + Spot[1]), 3);
  EXPECT_EQ(first.regions, std::vector<std::string>{ "the spot's side (100.0%)" });
  EXPECT_EQ(first.volume, 4.0 * static_cast<double>(result.significantVoxels));
  EXPECT_NEAR(result.percentChange.values[spot], 37, 5);

  ComparisonOptions reversed;
  reversed.contrast = { "cn", "ad" };
  EXPECT_LT(CompareBy(MakePatients(30, 0.4), reversed).t.values[spot], -10);
}

TEST(Compare, LosesAnEffectThatComesFromACovariate)
{
  const Cohort      cohort = MakePatients(60, 0, 0.3);
  ComparisonOptions options;
  EXPECT_LT(CompareBy(cohort, options).globalP, 0.01);
  options.adjust = { "Age", "site" };
  const Comparison adjusted = CompareBy(cohort, options);
  EXPECT_GT(adjusted.globalP, 0.05);
  EXPECT_EQ(adjusted.significantVoxels, 0U);

  options.by = "age";
  options.adjust = { "label" };
  EXPECT_GT(CompareBy(cohort, options).correlation, 0.8);
  options.adjust = { "age" };
  EXPECT_TRUE(FailsWith([&] { CompareBy(cohort, options); }, "cannot be estimated"));
  options.by = "weight";
  EXPECT_TRUE(FailsWith([&] { CompareBy(cohort, options); }, "its columns are age, label, site"));
}

/** No effect of group, but of subject and of site, on which the groups are unbalanced. By kind: one scan for each
 * subject, one to four, or one in each group. */
Cohort
MakeNullCohort(unsigned int seed, unsigned int kind)
{
  Cohort cohort;
  Random random(2, seed);
  for (std::size_t subject = 0; subject < 20; ++subject)
  {
    const bool   isFirstSite = subject < 13;
    const bool   isPatient = subject % 4 == 0 ? !isFirstSite : isFirstSite;
    const double gain = 0.2 * random.Normal() + (isFirstSite ? 0.5 : 0);
    for (std::size_t scan = 0, scans = kind == 1 ? 1 + random.Below(4) : kind / 2 + 1; scan < scans; ++scan)
    {
      cohort.push_back(MakeDisc(gain,
                                random,
                                { { "label", (kind == 2 ? scan == 0 : isPatient) ? "a" : "b" },
                                  { "subject", Text(subject) },
                                  { "site", isFirstSite ? "x" : "y" } }));
    }
  }
  return cohort;
}

TEST(Compare, RejectsOneNullCohortInTwenty)
{
  constexpr unsigned int cohorts = 300;
  ComparisonOptions      options;
  options.adjust = { "site" };
  options.permutations = 99;
  double globally = 0;
  double locally = 0;
  for (unsigned int seed = 0; seed < cohorts; ++seed)
  {
    options.seed = seed;
    const Comparison result = CompareBy(MakeNullCohort(seed, seed % 3), options);
    globally += result.globalP <= 0.05 ? 1 : 0;
    locally += result.significantVoxels > 0 ? 1 : 0;
  }
  RecordProperty("rates", Text(globally / cohorts, ' ', locally / cohorts));
  // Two and a half standard errors.
  EXPECT_NEAR(globally / cohorts, 0.05, 0.032);
  EXPECT_NEAR(locally / cohorts, 0.05, 0.032);
}

/** Scans of two voxels, the first of which holds these values. */
Comparison
CompareValues(const std::vector<std::pair<std::string, double>> & values, std::size_t subjects = 0)
{
  Cohort cohort;
  for (const auto & [label, value] : values)
  {
    Raster image = Paint(MakeGrid({ 4, 4, 1 }), [](const Triple &) { return 10; });
    image.values[5] = static_cast<float>(value);
    cohort.push_back(MakeScan(image, label, subjects > 0 ? Text(cohort.size() % subjects) : ""));
  }
  PreparationSetup setup;
  setup.options.useTotal = true;
  ComparisonOptions options;
  options.permutations = 4000;
  options.clusterP = 0.1;
  return CompareBy(cohort, options, setup);
}

TEST(Compare, GivesWelchsTAndItsInterval)
{
  const Comparison result =
    CompareValues({ { "a", 1 }, { "a", 2 }, { "a", 3 }, { "a", 2 }, { "b", 6 }, { "b", 8 }, { "b", 10 } });
  const double error = std::sqrt(2.0 / 3 / 4 + 4.0 / 3);
  EXPECT_NEAR(result.change.values[5], 6, 1e-4);
  EXPECT_NEAR(result.t.values[5], 6 / error, 1e-3);
  EXPECT_EQ(result.t.values[6], 0);
  const Cluster & cluster =
    *std::ranges::find_if(result.clusters, [](const Cluster & each) { return each.measure == "uptake"; });
  // The design has 4.5 degrees of freedom, and the controls' level is two.
  EXPECT_NEAR(cluster.effect.value, 300, 0.01);
  EXPECT_NEAR((cluster.effect.high - 300) / (50 * error), 2.67, 0.11);
}

TEST(Compare, GivesThePairedTAndItsExactP)
{
  const Comparison result = CompareValues({ { "a", 1 },
                                            { "a", 5 },
                                            { "a", 9 },
                                            { "a", 4 },
                                            { "a", 2 },
                                            { "a", 7 },
                                            { "b", 2 },
                                            { "b", 7 },
                                            { "b", 12 },
                                            { "b", 5 },
                                            { "b", 4 },
                                            { "b", 10 } },
                                          6);
  EXPECT_NEAR(result.t.values[5], 2 / std::sqrt(0.8 / 6), 1e-3);
  EXPECT_NEAR(result.voxelP.values[5], 2.0 / 64, 0.01);
}

TEST(Compare, GivesTheFOfBrownAndForsythe)
{
  const Comparison result = CompareValues(
    { { "AD", 7 }, { "AD", 11 }, { "CN", 1 }, { "CN", 2 }, { "CN", 3 }, { "MCI", 2 }, { "MCI", 4 }, { "MCI", 6 } });
  const double between = 2 * 4.5 * 4.5 + 3 * 2.5 * 2.5 + 3 * 0.5 * 0.5;
  EXPECT_NEAR(result.t.values[5], between / (0.75 * 8 + 0.625 * 1 + 0.625 * 4), 1e-3);
  EXPECT_EQ(result.groups.at(0), "CN");
  EXPECT_EQ(result.effect, "AD minus CN");
  EXPECT_EQ(result.groupSubjects, (Rows{ 3, 2, 3 }));
}

TEST(Compare, TakesTheScansOfOnePersonAsItsUnits)
{
  Cohort cohort = MakePatients(12, 0.4);
  for (Scan & scan : cohort)
  {
    scan.subject = "one";
  }
  const Comparison result = CompareBy(cohort, {});
  EXPECT_LT(result.clusters.at(0).p, 0.02);
  EXPECT_NE(ListNames(result.notes).find("for them alone"), std::string::npos);
}

TEST(Compare, FindsAChangeThatDiffersByArmAndNoOther)
{
  const auto compare = [](double response) {
    Cohort cohort;
    Random random(3, 0);
    for (std::size_t subject = 0; subject < 16; ++subject)
    {
      // The arms differ at the start, and both change.
      const bool   isTreated = subject % 2 == 0;
      const double own = 0.2 * random.Normal() + (isTreated ? 0.6 : 0);
      for (const bool isLater : { true, false })
      {
        cohort.push_back(MakeDisc(own + (isLater ? 0.3 + (isTreated ? response : 0) : 0),
                                  random,
                                  { { "label", isTreated ? "treated" : "placebo" },
                                    { "subject", Text(subject) },
                                    { "visit", isLater ? "post" : "pre" } }));
      }
    }
    cohort.push_back(MakeDisc(0, random, { { "label", "placebo" }, { "subject", "lost" }, { "visit", "pre" } }));
    ComparisonOptions options;
    options.time = "visit";
    return CompareBy(cohort, options);
  };
  EXPECT_EQ(compare(0).significantVoxels, 0U);
  const Comparison result = compare(-0.4);
  EXPECT_EQ(result.effect, "treated minus placebo, in each subject's change from pre to post");
  EXPECT_EQ(result.subjects, 16U);
  EXPECT_GT(result.significantVoxels, 0U);
  EXPECT_LT(result.t.values[*FindNearestVoxel(DiscGrid.size, Invert(IndexToWorld(DiscGrid))(Spot))], -5);
}

/** Blobs of many sizes, each also with its uptake multiplied and moved. */
Comparison
CompareChangedBlobs(float factor, double shift)
{
  Cohort cohort;
  for (std::size_t subject = 0; subject < 10; ++subject)
  {
    Random       random(4, subject);
    const double width = 2 + 2 * random.Uniform();
    for (const bool isChanged : { false, true })
    {
      Raster image = Blob(MakeGrid({ 32, 32, 1 }), { isChanged ? shift : 0, 0, 0 }, width);
      for (float & value : image.values)
      {
        value *= (isChanged ? factor : 1) * static_cast<float>(1 + 0.02 * random.Normal());
      }
      cohort.push_back(MakeScan(image, isChanged ? "later" : "earlier", Text(subject)));
    }
  }
  PreparationSetup setup;
  setup.options.useTotal = true;
  ComparisonOptions options;
  options.map.reach = 6;
  return CompareBy(cohort, options, setup);
}

TEST(Compare, ShowsFadingWithoutShrinking)
{
  const Comparison result = CompareChangedBlobs(0.5F, 0);
  const auto       spread = [](const Raster & image) {
    const Density density = ToDensity(image);
    double        sum = 0;
    ForEachVoxel(image.grid.size, [&](std::size_t voxel, const Shape & index) {
      const Triple place = IndexToWorld(image.grid)(ToPoint(index));
      sum += density.mass[voxel] * (place[0] * place[0] + place[1] * place[1]);
    });
    return std::sqrt(sum);
  };
  EXPECT_NEAR(spread(result.images.front()) / spread(result.images.back()), 1, 0.01);
  EXPECT_NEAR(ToDensity(result.images.at(3)).total / ToDensity(result.images.at(1)).total, 0.5, 0.01);
  EXPECT_GT(result.growthShare, 0.99);
  for (const Cluster & cluster : result.clusters)
  {
    if (cluster.p <= SignificanceLevel && cluster.measure != "displacement")
    {
      EXPECT_NEAR(cluster.effect.value, -50, 1.5) << cluster.measure;
    }
  }
}

TEST(Compare, SaysThatUptakeMoved)
{
  const Comparison result = CompareChangedBlobs(1, 1);
  EXPECT_LT(result.growthShare, 0.5);
  const Cluster & moved =
    *std::ranges::find_if(result.clusters, [](const Cluster & each) { return each.measure == "displacement"; });
  EXPECT_LE(moved.p, SignificanceLevel);
  EXPECT_NEAR(moved.effect.value, 0.7, 0.3);
}

TEST(Clusters, JoinByFacesAndBySign)
{
  // The last of one row and the first of the next are no neighbours.
  const std::vector<float> statistics{ 3, 0, 0, 4, 5, 0, -3, 3, 2.5, 3, 0, 0 };
  const auto               clusters = FindClusters({ 4, 3, 1 }, FindExcesses(statistics, 2));
  ASSERT_EQ(clusters.size(), 3U);
  EXPECT_EQ(clusters[0].voxels, (Rows{ 0, 4, 8, 9 }));
  EXPECT_EQ(clusters[0].mass, 5.5);
  EXPECT_EQ(clusters[0].peak, 4U);
  EXPECT_EQ(clusters[1].voxels, (Rows{ 3, 7 }));
  EXPECT_EQ(clusters[2].mass, -1);
  EXPECT_EQ(FindLargestMass({ 4, 3, 1 }, FindExcesses(statistics, 2)), 5.5);
  EXPECT_LT(ToStoredP(SignificanceLevel), 0.05);
}
} // namespace
} // namespace itk::lot::test
