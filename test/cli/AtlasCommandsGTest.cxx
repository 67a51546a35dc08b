#include "cli/CommandTest.h"

namespace itk::lot::test
{
namespace
{
using AtlasCommands = CommandTest;

TEST_F(AtlasCommands, NameRegionsByTheirExactLabels)
{
  const Cohort cohort = MakeBars(8, 1);
  WriteCohort(cohort, "bars");
  LabelImage atlas{ cohort[0].image->Load({}).grid, std::vector<double>(24 * 24, 4000000001) };
  std::fill_n(atlas.values.begin(), 12 * 24, 4000000002);
  WriteLabels(atlas, At("atlas.nii"));
  ASSERT_TRUE(Succeeds("compare bars --by label --atlas atlas.nii -o out"));
  const std::string regions = ReadBytes(At("out/regions.csv"));
  EXPECT_NE(regions.find("\n4000000001,"), std::string::npos) << regions;
  EXPECT_NE(regions.find("\n4000000002,"), std::string::npos) << regions;
}
} // namespace
} // namespace itk::lot::test
