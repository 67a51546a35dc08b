#include "Models.h"

#include "base/Text.h"
#include "io/ModelFile.h"
#include "io/simulation/Brain.h"
#include "prepare/PreparationFit.h"
#include "report/Pages.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
const Grid ScannerGrid = MakeGrid({ 40, 44, 38 }, { 5, 5, 5 });

PreparationSetup
InStandardSpace()
{
  PreparationSetup setup;
  setup.space = { HoldImage(PaintBrain(0)), HoldImage(PaintBrain(1)) };
  return setup;
}

Scan
ScanBrain(unsigned int seed, const Affine & pose, const Grid & grid = ScannerGrid)
{
  Random random(6, seed);
  Scan   scan = MakeScan(SimulateBrain(seed % 2, grid, Invert(pose), random));
  scan.name = Text("scan-", seed);
  return scan;
}

Affine
DrawPose(unsigned int seed)
{
  Random random(7, seed);
  return { Rotation(0.15 * random.Normal(), 3), { 6 * random.Normal(), 6 * random.Normal(), 6 * random.Normal() } };
}

/** The furthest that a point on the brain's axes ends from where it began. */
double
MeasureMisplacement(const Affine & pose, const Affine & motion)
{
  double furthest = 0;
  for (const Triple & point :
       { Triple{ 60, 0, 0 }, { -60, 0, 0 }, { 0, 70, 0 }, { 0, -70, 0 }, { 0, 0, 55 }, { 0, 0, -40 } })
  {
    const Triple back = motion(pose(point));
    furthest = std::max(furthest, std::hypot(back[0] - point[0], back[1] - point[1], back[2] - point[2]));
  }
  return furthest;
}

TEST(StandardSpace, FindsATurnedHeadAboveItsShoulders)
{
  const Affine pose{ Rotation(0.37, 3), { 10, -15, 110 } };
  Scan         scan = ScanBrain(1, pose, MakeGrid({ 70, 44, 80 }, { 5, 5, 5 }));
  Raster       image = scan.image->Load({});
  const Raster body = Paint(image.grid, [](const Triple & point) {
    const bool isNeck = point[2] < 45 && std::hypot(point[0] - 10, point[1]) < 50;
    return isNeck || (point[2] < -60 && std::hypot(point[0] / 165, point[1] / 90) < 1) ? 0.8 : 0;
  });
  std::transform(
    image.values.begin(), image.values.end(), body.values.begin(), image.values.begin(), [](float head, float rest) {
      return std::max(head, rest);
    });
  scan.image = HoldImage(image);
  Notes                   notes;
  const FittedPreparation fitted = FitPreparation({ scan }, InStandardSpace(), notes, {});
  EXPECT_TRUE(IsSameGrid(fitted.preparation.grid, MakeBrainGrid()));
  // The simulated anatomy itself differs from the template's by about 3 mm.
  EXPECT_LT(MeasureMisplacement(pose, fitted.placements[0].motion), 6);
  EXPECT_GT(fitted.placements[0].score, fitted.preparation.target.leastScore);
}

using StandardSpaceFile = FolderTest;

TEST_F(StandardSpaceFile, IsKeptByAModelWhichNamesAndFlagsFailures)
{
  Cohort cohort{ ScanBrain(0, DrawPose(0)), ScanBrain(1, DrawPose(1)), ScanBrain(2, DrawPose(2)) };
  cohort.push_back(MakeScan(Blob(ScannerGrid, {}, 30)));
  cohort.back().name = "no-head";
  PreparationSetup setup = InStandardSpace();
  setup.options.spacing = 8;
  Notes       notes;
  const Model model = FitModel(cohort, {}, setup, {}, notes, {});
  EXPECT_NE(ListNames(notes).find("look at them: no-head at"), std::string::npos);
  EXPECT_NE(RenderFit(model, cohort).find("failed</td>"), std::string::npos);

  WriteModel(model, At("model.h5"));
  const auto read = ReadModel(At("model.h5"));
  EXPECT_EQ(Prepare(read->preparation, cohort[1], {}).placement.motion.offset, model.placements[1].motion.offset);
  EXPECT_NE(ListNames(Classify(*read, cohort[3]).flags).find("poorly registered"), std::string::npos);
}

TEST(StandardSpace, RefusesAMaskWhoseSpaceIsUnknown)
{
  const Cohort     cohort{ ScanBrain(0, DrawPose(0)), ScanBrain(1, DrawPose(1)), ScanBrain(2, DrawPose(2)) };
  PreparationSetup setup;
  Notes            notes;
  const auto       fit = [&] { FitPreparation(cohort, setup, notes, {}); };
  fit();
  EXPECT_NE(ListNames(notes).find("never normalised"), std::string::npos);
  setup.referenceRegion = HoldImage(LabelBrain());
  EXPECT_TRUE(FailsWith(fit, "never normalised"));
  setup.options.align = Alignment::Affine;
  EXPECT_TRUE(FailsWith(fit, "its space is unknown"));
  setup.referenceRegion = HoldImage(Paint(ScannerGrid, [](const Triple & point) { return point[2] < 0 ? 1 : 0; }));
  EXPECT_NO_THROW(fit());
}

TEST(StandardSpace, TakesNormalisedHeadsWithLargeLesionsAsNormalised)
{
  Cohort cohort;
  for (unsigned int seed = 0; seed < 4; ++seed)
  {
    Raster       image = ScanBrain(seed, {}).image->Load({});
    const Raster kept =
      Paint(ScannerGrid, [seed](const Triple & point) { return point[0] * (seed % 2 == 0 ? 1 : -1) > 20 ? 0.5 : 1; });
    std::transform(
      image.values.begin(), image.values.end(), kept.values.begin(), image.values.begin(), std::multiplies<>());
    cohort.push_back(MakeScan(image));
  }
  Notes notes;
  EXPECT_FALSE(FitPreparation(cohort, {}, notes, {}).preparation.areUnnormalised);
}
} // namespace
} // namespace itk::lot::test
