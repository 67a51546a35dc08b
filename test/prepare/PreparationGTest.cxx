#include "Models.h"

#include "cohort/CohortChecks.h"
#include "prepare/Mask.h"
#include "prepare/Moments.h"
#include "prepare/PairPreparation.h"
#include "statistics/Random.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
/** A lopsided head that reaches down through the bottom of the grid, after a motion. */
Raster
Head(const Grid & grid, const Affine & motion = {}, double lesion = 1)
{
  return Paint(grid, [&, back = Invert(motion)](const Triple & point) {
    const auto [x, y, z] = back(point);
    return std::exp(-std::pow(std::hypot(x / 36, y / 46, z / 50), 6)) *
           (1 + lesion * std::exp(-std::pow(std::hypot(x - 14, y + 18, z - 8) / 12, 2)) + 0.3 * std::sin(z / 9));
  });
}

const Grid HeadGrid = MakeGrid({ 26, 32, 28 }, { 4, 4, 4 });

Grid
WithoutLowest(Grid grid, std::size_t slices)
{
  grid.size[2] -= slices;
  grid.origin[2] += grid.spacing[2] * static_cast<double>(slices);
  return grid;
}

Density
PrepareRow(const Cohort & cohort, const PreparationSetup & setup, std::size_t row)
{
  Notes notes;
  return Prepare(FitPreparation(cohort, setup, notes, {}).preparation, cohort[row], {}).density;
}

double
PairDistance(const Raster & first, const Raster & second, const PreparationSetup & setup = {})
{
  Notes      notes;
  const auto pair = PreparePair({ MakeScan(first), MakeScan(second) }, setup, notes, {});
  EXPECT_TRUE(IsSameGrid(pair[0].grid, first.grid));
  const Density reference = ToDensity(pair[0]);
  return std::sqrt(Mapper(reference, {}, {}).Map(ToDensity(pair[1]), {}).summary.squaredDistance);
}

TEST(Preparation, BringsGridsTogetherWithTheirMass)
{
  Cohort cohort;
  for (const Grid & grid : { MakeGrid({ 40, 40, 1 }),
                             MakeGrid({ 40, 40, 1 }),
                             MakeGrid({ 31, 29, 1 }, { 1.5, 1.5, 1 }, { { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } }),
                             MakeGrid({ 70, 70, 1 }, { 0.5, 0.5, 1 }) })
  {
    Raster image = Blob(grid, { 2, -1, 0 }, 4);
    image.grid.origin[0] += cohort.size() == 1 ? 3e-4 : 0;
    cohort.push_back(MakeScan(image));
  }
  for (std::size_t row = 1; row < cohort.size(); ++row)
  {
    const Density density = PrepareRow(cohort, {}, row);
    EXPECT_NEAR(density.total / ToDensity(cohort[row].image->Load({})).total, 1, 1e-5);
    EXPECT_LT(MassDifference(density, PrepareRow(cohort, {}, 0)), row == 1 ? 1e-6 : 0.02);
  }
}

TEST(Preparation, RefusesScansThatLieApartUnlessTheyAreAligned)
{
  Raster far = Head(HeadGrid);
  far.grid.origin[2] += 500;
  const Cohort cohort{ MakeScan(Head(HeadGrid)), MakeScan(far) };
  EXPECT_TRUE(FailsWith([&] { PrepareRow(cohort, {}, 0); }, "the option align centre"));
  PreparationSetup setup;
  setup.options.align = Alignment::Centre;
  EXPECT_LT(MassDifference(PrepareRow(cohort, setup, 0), PrepareRow(cohort, setup, 1)), 1e-4);
}

TEST(Preparation, DoesNotLetAFieldOfViewPassForBiology)
{
  for (const bool isCropped : { true, false })
  {
    const auto makeCohort = [isCropped](unsigned int seed, std::size_t count) {
      Cohort cohort;
      for (std::size_t row = 0; row < count; ++row)
      {
        Random     random(seed, row);
        const bool isShort = row % 2 == 1;
        Raster     image = Head(isShort && isCropped ? WithoutLowest(HeadGrid, 5) : HeadGrid,
                                { Affine().linear, { random.Normal(), random.Normal(), random.Normal() } },
                                1 + 0.2 * random.Normal());
        std::fill_n(image.values.begin(), isShort && !isCropped ? 5 * 26 * 32 : 0, NAN);
        cohort.push_back(MakeScan(image, isShort ? "short" : "whole"));
      }
      return cohort;
    };
    FitOptions options;
    options.rule = Rule::Shared;
    EXPECT_NEAR(Accuracy(Fit(makeCohort(1, 20), options), makeCohort(2, 60)), 0.5, 0.17);
    PreparationSetup everywhere;
    everywhere.options.coverage = Coverage::All;
    EXPECT_GT(Accuracy(Fit(makeCohort(1, 20), options, everywhere), makeCohort(2, 20)), 0.8);
  }
}

TEST(Preparation, NamesAndFlagsScansThatLackCoverage)
{
  Cohort cohort{ MakeScan(Head(HeadGrid)), MakeScan(Head(HeadGrid, {}, 2)) };
  Scan   cropped = MakeScan(Head(WithoutLowest(HeadGrid, 7)));
  cropped.name = "short.nii";
  const auto flags = Classify(Fit(cohort), cropped).flags;
  EXPECT_NE(ListNames(flags).find("of the model's region"), std::string::npos);

  cohort.push_back(cropped);
  Notes notes;
  FitPreparation(cohort, {}, notes, {});
  EXPECT_NE(ListNames(notes).find("short.nii lacks"), std::string::npos);
  EXPECT_LT(PairDistance(Head(HeadGrid), cropped.image->Load({})), 0.01);
}

/** As a tool leaves a scan that it has resliced from a shorter, tilted field of view. */
Raster
PadWithZeros(Raster image, double tilt)
{
  ForEachVoxel(image.grid.size, [&](std::size_t voxel, const Shape & index) {
    const auto [x, y, z] = ToPoint(index);
    image.values[voxel] *= static_cast<float>(std::clamp(z - 5 - tilt * (y - 16 - x / 3), 0.0, 1.0));
  });
  return image;
}

Raster
MaskedHead(double size)
{
  Raster head = Head(HeadGrid, { { { { size, 0, 0 }, { 0, size, 0 }, { 0, 0, size } } }, {} });
  std::ranges::replace_if(head.values, [](float value) { return value < 0.2F; }, 0.0F);
  return head;
}

TEST(Preparation, FindsAFieldOfViewThatWasPaddedWithZeros)
{
  for (const Raster & whole : { Head(HeadGrid), MaskedHead(1) })
  {
    for (const double tilt : { 0.0, 0.1, -0.3 })
    {
      const Cohort cohort{ MakeScan(whole), MakeScan(PadWithZeros(whole, tilt)), MakeScan(PadWithZeros(whole, 0)) };
      EXPECT_LT(MassDifference(PrepareRow(cohort, {}, 0), PrepareRow(cohort, {}, 1)), 1e-5) << tilt;
      EXPECT_GT(PrepareRow(cohort, {}, 0).total, 0.75 * ToDensity(whole).total) << tilt;
      EXPECT_LT(PairDistance(whole, PadWithZeros(whole, tilt)), 0.01) << tilt;
    }
  }
  const Model model = Fit({ MakeScan(Head(HeadGrid)), MakeScan(Head(HeadGrid, {}, 2)) });
  EXPECT_NE(ListNames(Classify(model, MakeScan(PadWithZeros(Head(HeadGrid), 0.1))).flags).find("of the model's region"),
            std::string::npos);
}

TEST(Preparation, DoesNotTakeTheEdgeOfAnObjectForACut)
{
  Cohort brains;
  Cohort boxes;
  Cohort lesions;
  for (unsigned int row = 0; row < 8; ++row)
  {
    brains.push_back(MakeScan(MaskedHead(0.86 + 0.02 * row)));
    boxes.push_back(MakeScan(Paint(HeadGrid, [row](const Triple & p) {
      return std::max(std::abs(p[0]), std::abs(p[1])) < 40 && std::abs(p[2]) < 20 + 4 * row ? 1 : 0;
    })));
    lesions.push_back(MakeScan(Paint(HeadGrid, [row](const Triple & p) {
      return std::hypot(p[0] + 6 * row - 20, p[1] + 20 * (row % 3) - 20) < 30 && std::abs(p[2] - 3 * row) < 16
               ? 60 + p[1] / 2
               : 0;
    })));
  }
  for (const Cohort & cohort : { brains, boxes, lesions })
  {
    Notes notes;
    EXPECT_TRUE(FitPreparation(cohort, {}, notes, {}).preparation.region.empty()) << ListNames(notes);
  }
}

TEST(Preparation, StatesTheTrueCoverageAtACoarserSpacing)
{
  // Of 15 slices, the working voxels at each face take one and a half.
  const Raster     slab = Paint(MakeGrid({ 8, 8, 15 }, { 2, 2, 2 }), [](const Triple &) { return 1; });
  PreparationSetup setup;
  setup.options.spacing = 4;
  for (const std::size_t scans : { 2, 60 })
  {
    Notes notes;
    FitPreparation(Cohort(scans, MakeScan(slab)), setup, notes, {});
    EXPECT_NE(ListNames(notes).find("which holds 80.0% of their mass"), std::string::npos) << ListNames(notes);
  }
}

TEST(Preparation, WeightsAMaskUnlessItHoldsWholeNumbers)
{
  const Grid grid = MakeGrid({ 6, 1, 1 });
  const auto weigh = [&](std::vector<float> values) { return RegridMask({ grid, std::move(values) }, grid, {}); };
  using Weights = std::vector<float>;
  EXPECT_EQ(weigh({ 0, 1, 7, 255, -1, NAN }), (Weights{ 0, 1, 1, 1, 0, 0 }));
  EXPECT_EQ(weigh({ 1e-5F, 1.00002F, 6.9999F, 0, 0, 0 }), (Weights{ 0, 1, 1, 0, 0, 0 }));
  EXPECT_EQ(weigh({ -0.1F, 0.015625F, 0.5, 1, 1.1F, NAN }), (Weights{ 0, 0.015625F, 0.5, 1, 1, 0 }));
  EXPECT_EQ(weigh({ 0, 127.5, 255, 255, 255, 260 }), (Weights{ 0, 0.5, 1, 1, 1, 1 }));
  EXPECT_TRUE(FailsWith([&] { weigh({ 10.5, 20, 30, 40, 50, 60 }); }, "neither whole numbers nor weights"));
}

TEST(Preparation, ComparesTotalsOnlyInOneUnit)
{
  Cohort     cohort = MakeBars(4, 1);
  const auto inUnit = [](const Scan & scan, const std::string & unit) {
    return Scan{ scan.name, HoldImage(scan.image->Load({}), unit), scan.label };
  };
  cohort[1] = inUnit(cohort[1], "BQML");
  PreparationSetup setup;
  setup.options.useTotal = true;
  const Model model = Fit(cohort, {}, setup);
  cohort[2] = inUnit(cohort[2], "CNTS");
  EXPECT_TRUE(
    FailsWith([&] { Classify(model, cohort[2]); }, "its unit is CNTS, but that of the model's scans is BQML"));
  EXPECT_TRUE(FailsWith([&] { Fit(cohort, {}, setup); }, "its unit is CNTS"));
  EXPECT_TRUE(FailsWith(
    [&] {
      Notes notes;
      PreparePair({ cohort[1], cohort[2] }, setup, notes, {});
    },
    "its unit is CNTS"));
  EXPECT_EQ(Classify(Fit(cohort), cohort[2]).posteriors.size(), 2U);
}

TEST(Preparation, FlagsAScanThatIsBlurrierThanTheModel)
{
  Cohort cohort = MakeBars(4, 1);
  for (Scan & scan : cohort)
  {
    scan.fwhm = 3;
  }
  const Model model = Fit(cohort);
  EXPECT_EQ(ListNames(Classify(model, cohort[0]).flags).find("blurrier"), std::string::npos);
  cohort[0].fwhm = 5;
  EXPECT_NE(ListNames(Classify(model, cohort[0]).flags).find("blurrier"), std::string::npos);
}

TEST(Preparation, RegistersAMovedScanToItself)
{
  PreparationSetup setup;
  const Raster     turned = Head(HeadGrid, { Rotation(0.06, 3), { 3, 0, 0 } });
  EXPECT_GT(PairDistance(Head(HeadGrid), turned, setup), 2.9);
  setup.options.align = Alignment::Rigid;
  EXPECT_LT(PairDistance(Head(HeadGrid), turned, setup), 0.15);
  setup.options.align = Alignment::Affine;
  EXPECT_LT(PairDistance(Head(HeadGrid),
                         Head(HeadGrid, { { { { 0.92, 0.05, 0 }, { 0, 1.04, 0 }, { 0, 0, 0.95 } } }, { 0, 3, 0 } }),
                         setup),
            0.2);
}

TEST(Preparation, RegistersACohortAndThenANewScan)
{
  for (const Alignment align : { Alignment::Rigid, Alignment::Affine })
  {
    const auto draw = [align](unsigned int number) {
      Random       random(3, number);
      const double stretch = align == Alignment::Affine ? 0.93 + 0.1 * random.Uniform() : 1;
      const Affine turn{ Rotation(0.2 * random.Uniform() - 0.1, 3),
                         { 2 * random.Normal(), 2 * random.Normal(), random.Normal() } };
      return MakeScan(Head(HeadGrid, Compose(turn, { { { { stretch, 0, 0 }, { 0, 1, 0 }, { 0, 0, 0.9 } } }, {} })));
    };
    const Cohort     cohort{ draw(0), draw(1), draw(2), draw(3) };
    PreparationSetup setup;
    setup.options.align = align;
    Notes                   notes;
    const FittedPreparation fitted = FitPreparation(cohort, setup, notes, {});
    const Density           unseen = Prepare(fitted.preparation, draw(4), {}).density;
    for (std::size_t row = 0; row < cohort.size(); ++row)
    {
      EXPECT_GT(MassDifference(ToDensity(cohort[row].image->Load({})), ToDensity(draw(4).image->Load({}))), 0.08);
      EXPECT_LT(MassDifference(Prepare(fitted.preparation, cohort[row], {}, fitted.placements[row]).density, unseen),
                0.03);
    }
  }
}

TEST(Preparation, SmoothsScannersToOneResolution)
{
  const auto spot = [](double fwhm) {
    Scan scan = MakeScan(Blob(MakeGrid({ 60, 40, 1 }, { 1, 1.5, 1 }), {}, fwhm / 2.35482));
    scan.fwhm = fwhm;
    return scan;
  };
  const Cohort cohort{ spot(4), spot(7) };
  EXPECT_LT(MassDifference(PrepareRow(cohort, {}, 0), ToDensity(spot(7).image->Load({}))), 1e-3);
  PreparationSetup setup;
  setup.options.smooth = 9;
  EXPECT_LT(MassDifference(PrepareRow(cohort, setup, 1), ToDensity(spot(9).image->Load({}))), 1e-3);
  setup.options.smooth = 5;
  EXPECT_TRUE(FailsWith([&] { PrepareRow(cohort, setup, 0); }, "cannot be smoothed"));
  setup = {};
  setup.options.spacing = 3;
  EXPECT_EQ(PrepareRow(cohort, setup, 0).grid.size, (Shape{ 20, 20, 1 }));
}

TEST(Preparation, AppliesMasksAndTheReferenceRegion)
{
  const Grid grid = MakeGrid({ 20, 20, 1 }, { 2, 2, 1 });
  const auto half = [](std::size_t axis) {
    return HoldImage(Paint(MakeGrid({ 40, 40, 1 }), [axis](const Triple & p) { return p[axis] > 0 ? 255 : 0; }));
  };
  Scan             scan = MakeScan(Paint(grid, [](const Triple & p) { return p[0] > 0 ? 50 : 150; }));
  PreparationSetup setup;
  setup.referenceRegion = half(0);
  setup.mask = half(1);
  const Raster ratios = ToImage(PrepareRow({ scan }, setup, 0));
  EXPECT_EQ(ratios.values.front(), 0);
  EXPECT_NEAR(ratios.values.back(), 1, 1e-5);
  EXPECT_NEAR(ratios.values.at(380), 3, 1e-5);

  scan.mask = half(0);
  EXPECT_NEAR(PrepareRow({ scan }, {}, 0).total, 50 * 800, 0.1);
  scan.mask = HoldImage(Paint(grid, [](const Triple &) { return 0; }));
  EXPECT_TRUE(FailsWith([&] { PrepareRow({ scan }, {}, 0); }, "its mask: it is empty"));
}

TEST(Preparation, MakesTheTotalAFeatureOnlyWhenAsked)
{
  const auto makeCohort = [](unsigned int seed) {
    Cohort cohort;
    for (const Scan & bar : MakeBars(40, seed))
    {
      Raster     image = bar.image->Load({});
      const bool isBright = cohort.size() % 4 < 2;
      std::ranges::transform(
        image.values, image.values.begin(), [&](float value) { return isBright ? 3 * value : value; });
      cohort.push_back(MakeScan(image, isBright ? "bright" : "dim"));
    }
    return cohort;
  };
  EXPECT_LT(Accuracy(Fit(makeCohort(1)), makeCohort(2)), 0.72);
  PreparationSetup setup;
  setup.options.useTotal = true;
  EXPECT_EQ(Accuracy(Fit(makeCohort(1), {}, setup), makeCohort(2)), 1);
}

TEST(Preparation, GivesOnePosteriorWhateverTheStorageOrUnits)
{
  const Model  model = Fit(MakeBars(20, 1));
  const Raster image =
    Gaussian(MakeGrid({ 24, 24, 1 }), { { { { 2.2, 0.3, 0 }, { 0, 2.3, 0 }, { 0, 0, 1 } } }, { 1, 0, 0 } });
  Density stored =
    Regrid(ToDensity(image), MakeGrid({ 24, 24, 1 }, { 1, 1, 1 }, { { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } } }), {});
  stored.total *= 1000;
  const double posterior = Classify(model, MakeScan(image)).posteriors.at(0);
  EXPECT_GT(std::min(posterior, 1 - posterior), 0.02);
  EXPECT_NEAR(Classify(model, MakeScan(ToImage(stored))).posteriors.at(0), posterior, 1e-4);
}

TEST(GroupByText, MergesSpellings)
{
  Notes         notes;
  const Classes classes =
    GroupByText({ "Amyloid pos", "AMYLOID  POS", "n\xC3\xA9g", "Amyloid pos", "Ne\xCC\x81g", "n\xC3\xA9g" }, notes);
  EXPECT_EQ(classes.labels, (std::vector<std::string>{ "Amyloid pos", "n\xC3\xA9g" }));
  EXPECT_EQ(classes.ofRow, (Rows{ 0, 0, 1, 0, 1, 1 }));
  EXPECT_EQ(notes.size(), 2U);
}
} // namespace
} // namespace itk::lot::test
