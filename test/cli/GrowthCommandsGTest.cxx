#include "CommandTest.h"

namespace itk::lot::test
{
namespace
{
/** Between before and after, one lesion doubles, another stays, and a third appears. */
class GrowthCommands : public CommandTest
{
protected:
  GrowthCommands()
  {
    for (const bool isAfter : { false, true })
    {
      const Raster image = Paint(MakeGrid({ 90, 24, 1 }), [isAfter](const Triple & p) {
        const auto lesion = [&p](double x) { return std::exp(-std::pow(std::hypot(p[0] - x, p[1]) / 2.5, 2) / 2); };
        return lesion(-30) + lesion(0) + (isAfter ? lesion(0) + lesion(32) : 0);
      });
      WriteImage(image, At(isAfter ? "pair/after.nrrd" : "pair/before.nrrd"));
    }
  }

  /** The L1 error as a share of the total, which counts too. */
  double
  CompareWithAfter(const std::string & name) const
  {
    const Density image = ToDensity(ReadImage(At(name)));
    const Density after = ToDensity(ReadImage(At("pair/after.nrrd")));
    return MassDifference(image, after) + std::abs(image.total / after.total - 1);
  }
};

TEST_F(GrowthCommands, MapAndPush)
{
  ASSERT_TRUE(
    Succeeds("map pair/before.nrrd pair/after.nrrd -o f.nrrd --reach 6 --use-total --growth g.nii --new n.nii --json"));
  EXPECT_LT(NumberIn(m_Out, "round_trip"), 0.01);
  ASSERT_TRUE(Succeeds("push pair/before.nrrd f.nrrd --growth g.nii --new n.nii -o pushed.nrrd"));
  EXPECT_LT(CompareWithAfter("pushed.nrrd"), 0.01);
  ASSERT_TRUE(Succeeds("push pair/before.nrrd f.nrrd --growth g.nii --new n.nii --time 0 -o start.nrrd"));
  EXPECT_LT(MassDifference(ToDensity(ReadImage(At("start.nrrd"))), ToDensity(ReadImage(At("pair/before.nrrd")))), 1e-5);
}

TEST_F(GrowthCommands, AGeodesicEndsAtTheTargetWithOrWithoutTotals)
{
  for (const std::string folder : { "plain", "totals" })
  {
    ASSERT_TRUE(Succeeds(Text("geodesic pair/before.nrrd pair/after.nrrd --reach 6 --steps 3 -o ",
                              folder,
                              folder == "totals" ? " --use-total" : "")));
    EXPECT_LT(CompareWithAfter(folder + "/step-0002.nrrd"), 0.01);
  }
}

TEST_F(GrowthCommands, EmbedWritesMapsThatGiveTheImagesAndCachesThemByTotal)
{
  const std::string embed = "embed pair --template pair/before.nrrd --reach 6 --cache cache";
  ASSERT_TRUE(Succeeds(embed + " -o shares"));
  ASSERT_TRUE(Succeeds(embed + " --use-total -o out"));
  ASSERT_TRUE(Succeeds("push out/template.nrrd out/fields/0000.nrrd --growth out/growth/0000.nrrd --new "
                       "out/new/0000.nrrd -o pushed.nrrd"));
  EXPECT_LT(CompareWithAfter("pushed.nrrd"), 0.01);
}

TEST_F(GrowthCommands, RefuseBadInput)
{
  const std::string map = "map pair/before.nrrd pair/after.nrrd -o f.nrrd ";
  EXPECT_TRUE(Refuses(map + "--reach 0", 2, "a positive length"));
  EXPECT_TRUE(Refuses(map + "--reach=-4", 2, "a positive length"));
  EXPECT_TRUE(Refuses(map + "--reach 4 --solver exact", 1, "the exact solver is balanced"));
  EXPECT_TRUE(Refuses(map + "--growth f.nrrd", 1, "f.nrrd"));
  ASSERT_TRUE(Succeeds(map + "--reach auto"));
  WriteImage(Noise(MakeGrid({ 9, 9, 1 }), 1), At("small.nrrd"));
  WriteImage(Paint(MakeGrid({ 90, 24, 1 }), [](const Triple & p) { return p[0]; }), At("signed.nrrd"));
  const std::string push = "push pair/before.nrrd f.nrrd -o pushed.nrrd ";
  EXPECT_TRUE(Refuses(push + "--growth small.nrrd", 1, "the growth image (9 x 9) is not on the grid"));
  EXPECT_TRUE(Refuses(push + "--growth signed.nrrd", 1, "the growth image has values that are negative"));
  EXPECT_TRUE(Refuses(push + "--new signed.nrrd", 1, "new mass has values that are negative"));
}
} // namespace
} // namespace itk::lot::test
