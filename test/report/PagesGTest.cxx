#include "cli/CommandTest.h"
#include "report/Drawings.h"

#include "report/Pages.h"

namespace itk::lot::test
{
namespace
{
/** Uptake is a fifth lower everywhere, but significantly so only in one voxel. */
Comparison
MakeFinding()
{
  const Grid grid = MakeGrid({ 9, 9, 9 }, { 2, 2, 2 });
  Comparison result;
  result.effect = "<AD> minus CN";
  result.unit = SharesOfTotal;
  result.variable = "diagnosis";
  result.groups = { "CN", "<AD>" };
  result.groupSubjects = { 3, 2 };
  result.groupScans = { 3, 4 };
  result.subjects = 5;
  result.methods = { "It was done (Cai et al., 2022)." };
  result.globalP = 0.01;
  result.scores = { { "a", "a", 0, -1 }, { "b", "b", 1, 1 } };
  result.mean = Paint(grid, [](const Triple &) { return 1.08e-5; });
  result.direction = { grid, std::vector<float>(3 * CountVoxels(grid.size)) };
  result.directionGrowth = result.mean;
  result.growthShare = 0.9;
  result.images.assign(5, result.mean);
  result.imageNames = { "beyond CN", "CN", "midway", "<AD>", "beyond <AD>" };
  result.percentChange = Paint(grid, [](const Triple &) { return -20; });
  result.p = Paint(grid, [](const Triple & point) { return point == Triple{ 2, 4, 6 } ? SignificanceLevel : 1; });
  result.significantVoxels = 1;
  result.clusters = {
    { "growth", -1, 16, 2, 0.01, {}, 0, { -6, -8, -4 } },
    { "uptake", -1, 8, 1, SignificanceLevel, { -2, -4, 6 }, -5, { -20, -30, -10 }, "", { "precuneus" } },
    { "uptake", 1, 8, 1, 0.4, {}, 0, {} }
  };
  result.regions = { { 7, 10, 1.08e-5, -0.27e-5, 0.02, "cuneus" } };
  return result;
}

TEST(ComparisonPage, ShowsSignificantClustersInPercent)
{
  const Report      report = ReportComparison(MakeFinding());
  const std::string page = RenderHtml(report);
  for (const std::string words :
       { "&lt;AD&gt; has 4 scans of 2 subjects",
         "1 cluster of 1 voxel",
         "Growth has 1 significant cluster (averaging -6.0%), and displacement has no",
         "<td>loss</td><td>0.008</td><td>0.05</td><td>-2, -4, 6</td><td>-20.0 (-30.0 to -10.0)</td><td>precuneus</td>",
         "2, not significant",
         "<td>cuneus</td><td>10</td><td>-25.0</td>",
         "It was done",
         "Cai T, " })
  {
    EXPECT_TRUE(Holds(page, words));
  }
  EXPECT_FALSE(Holds(page, "Liero"));
  for (const std::string name :
       { "clusters", "clusters-montage", "clusters-projection", "change", "direction", "scores" })
  {
    const std::string & svg = FindFigure(report, name).svg;
    EXPECT_TRUE(Holds(svg, "&lt;AD&gt; (n = 2, 4 scans)"));
    EXPECT_FALSE(Holds(svg, "e-0"));
    EXPECT_FALSE(Holds(svg, "significant"));
  }
  EXPECT_TRUE(Holds(FindFigure(report, "scores").svg, ">diagnosis<"));
  const Picture values = ReadPictures(FindFigure(report, "clusters").svg).at(1);
  EXPECT_EQ(81 *
              std::count_if(values.pixels.begin(), values.pixels.end(), [](const Tint & tint) { return tint[3] > 0; }),
            values.pixels.size());
}

TEST(ComparisonPage, SaysOnEachFigureThatNothingIsSignificant)
{
  Comparison result = MakeFinding();
  result.globalP = 0.3;
  result.clusters = { result.clusters.back() };
  const Report report = ReportComparison(result);
  EXPECT_THROW(FindFigure(report, "clusters"), std::runtime_error);
  for (const std::string name : { "change", "direction", "scores" })
  {
    EXPECT_TRUE(Holds(FindFigure(report, name).svg, "The global test"));
    EXPECT_TRUE(Holds(FindFigure(report, name).svg, "0.3)."));
    EXPECT_TRUE(Holds(FindFigure(report, name).svg, "No cluster is significant."));
  }
  EXPECT_TRUE(Holds(FindFigure(report, "direction").frames.at(0), "No cluster is significant."));
}

using ReportCommands = CommandTest;

TEST_F(ReportCommands, DrawOverAnUnderlayAndRefuseOneElsewhere)
{
  WriteCohort(MakeBars(16, 1), "bars");
  Raster underlay = Noise(MakeGrid({ 96, 96, 1 }, { 0.25, 0.25, 1 }), 1);
  WriteImage(underlay, At("fine.nrrd"));
  ASSERT_TRUE(Succeeds("compare bars -o out --by label --permutations 99 --underlay fine.nrrd"));
  EXPECT_EQ(ReadPictures(ReadBytes(At("out/figures/change.svg"))).at(0).columns, 96U);

  underlay.grid.origin[0] += 100;
  WriteImage(underlay, At("far.nrrd"));
  WriteImage(Noise(MakeGrid({ 24, 24, 4 }), 1), At("volume.nrrd"));
  for (const std::string command :
       { "compare bars -o never --by label", "compare bars -o never --by label --align centre" })
  {
    EXPECT_TRUE(Refuses(command + " --underlay far.nrrd", 1, "far.nrrd: the underlay hardly overlaps"));
    EXPECT_TRUE(Refuses(command + " --underlay volume.nrrd", 1, "is 3D, but the scans are 2D"));
    EXPECT_TRUE(Refuses(command + " --underlay missing.nrrd", 1, "missing.nrrd"));
  }
}

TEST_F(ReportCommands, StateTheMethodsOfTheirOwnRun)
{
  WriteCohort(MakeBars(16, 1), "bars");
  ASSERT_TRUE(
    Succeeds("fit bars -o model.h5 --report fit.html --reach none --align centre --smooth 2 --views voxels edges"));
  const std::string fit = ReadBytes(At("fit.html"));
  for (const std::string words : { "16 scans (8 tall and 8 wide)",
                                   "aligned by their centres of mass",
                                   "Gaussian of 2 mm FWHM",
                                   ", balanced optimal",
                                   "regressions on the voxels" })
  {
    EXPECT_TRUE(Holds(fit, words));
  }
  EXPECT_FALSE(Holds(fit, "Liero"));
  EXPECT_FALSE(Holds(fit, "local windows"));

  ASSERT_TRUE(Succeeds("evaluate bars -o folds --folds 2 --reach 3"));
  const std::string folds = ReadBytes(At("folds/report.html"));
  EXPECT_TRUE(Holds(folds, "(Liero et al., 2018) with a reach of 3 mm"));
  EXPECT_TRUE(Holds(folds, "The baselines ("));
  EXPECT_FALSE(Holds(folds, "aligned"));
  ASSERT_TRUE(Succeeds("evaluate bars -o frozen --model model.h5"));
  EXPECT_FALSE(Holds(ReadBytes(At("frozen/report.html")), "The baselines ("));

  ASSERT_TRUE(Succeeds("change bars/tall/100.nrrd bars/tall/102.nrrd -o change --relative --keep-background"));
  const std::string change = ReadBytes(At("change/report.html"));
  EXPECT_TRUE(Holds(change, "after scaling the second"));
  EXPECT_TRUE(Holds(change, "The first scan was mapped to the second"));
  EXPECT_FALSE(Holds(change, "harmonically"));
}
} // namespace
} // namespace itk::lot::test
