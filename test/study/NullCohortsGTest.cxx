#include "Support.h"

#include "base/Text.h"
#include "grid/Blur.h"
#include "statistics/Random.h"
#include "study/Comparison.h"

#include <itksys/SystemTools.hxx>

#include <algorithm>

namespace itk::lot::test
{
namespace
{
struct NullGroup
{
  std::size_t subjects;
  std::size_t scans;
  double      spread;
};

struct NullDesign
{
  const char *           name;
  std::vector<NullGroup> groups;
  bool                   isSkewed{};
  /** Each visit is then a condition, or a time at which all groups change alike. */
  bool hasConditions{};
  bool hasTimes{};
};

void
PrintTo(const NullDesign & design, std::ostream * stream)
{
  *stream << design.name;
}

const Grid NullGrid = MakeGrid({ 16, 16, 1 });

/** Smooth noise and white noise, with a mean of zero. Skew makes the smooth part log-normal, with a skewness of 2. */
std::vector<float>
DrawField(Random & random, bool isSkewed)
{
  std::vector<float> white(CountVoxels(NullGrid.size));
  std::ranges::generate(white, [&] { return random.Normal(); });
  std::vector<float> field;
  Blur(NullGrid.size, { 1.3, 1.3, 0 }).Apply(white.data(), field);
  for (float & value : field)
  {
    const double smooth = 4.6 * value;
    value =
      static_cast<float>(0.05 * (isSkewed ? (std::exp(0.55 * smooth) - 1.17) / 0.69 : smooth) + 0.02 * random.Normal());
  }
  return field;
}

Cohort
DrawNullCohort(const NullDesign & design, unsigned int seed)
{
  const Raster shape = Blob(NullGrid, {}, 4);
  Random       random(5, seed);
  Cohort       cohort;
  for (std::size_t number = 0; number < design.groups.size(); ++number)
  {
    const NullGroup & group = design.groups[number];
    for (std::size_t subject = 0; subject < group.subjects; ++subject)
    {
      const std::vector<float> own = DrawField(random, design.isSkewed);
      for (std::size_t visit = 0; visit < group.scans; ++visit)
      {
        Raster                   image = shape;
        const std::vector<float> noise = DrawField(random, design.isSkewed);
        for (std::size_t voxel = 0; voxel < own.size(); ++voxel)
        {
          const double drift = design.hasTimes && voxel < 100 ? 0.1 * static_cast<double>(visit) : 0;
          image.values[voxel] *=
            static_cast<float>(std::max(0.0, 1 + group.spread * (0.5 * own[voxel] + noise[voxel]) + drift));
        }
        cohort.push_back(MakeScan(image, Text(design.hasConditions ? visit : number), Text(number, '-', subject)));
        cohort.back().covariates["visit"] = Text(visit);
      }
    }
  }
  return cohort;
}

class NullCohorts : public testing::TestWithParam<NullDesign>
{};

/** LOT_NULL_COHORTS raises the number of cohorts, for the rates in the manual. */
TEST_P(NullCohorts, AreRarelyRejected)
{
  std::string asked;
  itksys::SystemTools::GetEnv("LOT_NULL_COHORTS", asked);
  const unsigned int cohorts = ParseNumber<unsigned int>(asked).value_or(40);
  Atlas              atlas{ { NullGrid, {} } };
  ForEachVoxel(NullGrid.size, [&](std::size_t, const Shape & index) {
    atlas.labels.values.push_back(static_cast<double>(1 + ToOffset({ 4, 4, 1 }, { index[0] / 4, index[1] / 4, 0 })));
  });
  ComparisonOptions options;
  options.by = "label";
  options.time = GetParam().hasTimes ? "visit" : "";
  options.permutations = 99;
  std::map<std::string, double> rates;
  for (options.seed = 0; options.seed < cohorts; ++options.seed)
  {
    const Comparison result = Compare(DrawNullCohort(GetParam(), options.seed), options, {}, {}, &atlas, {}, {});
    const auto       isSignificant = [](const auto & each) { return each.p <= SignificanceLevel; };
    rates["global"] += result.globalP <= SignificanceLevel ? 1.0 / cohorts : 0;
    rates["clusters"] += std::ranges::any_of(result.clusters, isSignificant) ? 1.0 / cohorts : 0;
    rates["voxels"] += result.significantVoxelsAlone > 0 ? 1.0 / cohorts : 0;
    rates["regions"] += std::ranges::any_of(result.regions, isSignificant) ? 1.0 / cohorts : 0;
  }
  const bool isGuaranteed = !GetParam().isSkewed || GetParam().groups[0].spread == 1;
  for (const auto & [test, rate] : rates)
  {
    RecordProperty(test, Percent(rate));
    // The bound is three and a half standard errors above 5%, or above the 20% that skew with unequal spreads is
    // allowed.
    const double level = isGuaranteed ? SignificanceLevel : 0.2;
    EXPECT_LT(rate, level + 3.5 * std::sqrt(level * (1 - level) / cohorts)) << test;
  }
}

INSTANTIATE_TEST_SUITE_P(Designs,
                         NullCohorts,
                         testing::Values(NullDesign{ "HalfTheSpread", { { 10, 1, 0.5 }, { 40, 1, 1 } } },
                                         NullDesign{ "EqualSpreads", { { 10, 1, 1 }, { 40, 1, 1 } } },
                                         NullDesign{ "MoreSpread", { { 10, 1, 1.5 }, { 40, 1, 1 } } },
                                         NullDesign{ "TwiceTheSpread", { { 10, 1, 2 }, { 40, 1, 1 } } },
                                         NullDesign{ "UnequalVisits", { { 8, 1, 1 }, { 24, 3, 1 } } },
                                         NullDesign{ "Pairs", { { 12, 2, 1 } }, true, true },
                                         NullDesign{ "ThreeConditions", { { 10, 3, 1 } }, true, true },
                                         NullDesign{ "ThreeGroups", { { 8, 1, 2 }, { 12, 1, 1.5 }, { 20, 1, 1 } } },
                                         NullDesign{ "ArmByTime", { { 8, 2, 1.5 }, { 16, 3, 1 } }, false, false, true },
                                         NullDesign{ "Skew", { { 10, 1, 1 }, { 40, 1, 1 } }, true },
                                         NullDesign{ "SkewWithTwiceTheSpread", { { 10, 1, 2 }, { 40, 1, 1 } }, true }),
                         [](const auto & instance) { return instance.param.name; });
} // namespace
} // namespace itk::lot::test
