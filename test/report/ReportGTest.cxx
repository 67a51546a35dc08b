#include "Support.h"

#include "report/Chart.h"
#include "report/Slice.h"

namespace itk::lot::test
{
namespace
{
TEST(Report, KeepsUsersTextAsText)
{
  const std::string text = "<script>alert('x')</script>\"&";
  const Figure      figure = DrawChart("chart", text, { text, "y", { { text, { { 0, 1 }, { 0, 1 } } } } });
  const std::string page = RenderHtml({ text, { { text, { text }, { { { text } } }, { figure }, text } } });
  EXPECT_EQ(page.find("<script>"), std::string::npos);
  EXPECT_EQ(figure.svg.find("<script>"), std::string::npos);
  EXPECT_NE(page.find("&lt;script&gt;alert"), std::string::npos);
}

TEST(Slices, ShowThePatientsLeftOnTheRightAndTheHeadUp)
{
  // In ITK's world, +x is the patient's left, +y the back and +z the top. This grid is stored the other way round.
  const Grid   grid = MakeGrid({ 10, 8, 3 }, { 1, 1, 4 }, { { { -1, 0, 0 }, { 0, -1, 0 }, { 0, 0, -1 } } });
  const Raster corner = Paint(grid, [](const Triple & p) { return p[0] > 4 && p[1] > 3 && p[2] > 3 ? 1 : 0; });
  const std::vector<Slice> slices = MakeSlices(grid, { 4.5, 3.5, 4 });
  EXPECT_EQ((Shape{ slices.at(1).columns, slices[1].rows, slices.at(2).columns }), (Shape{ 10, 12, 8 }));
  EXPECT_STREQ(slices[0].marks[1], "L");
  EXPECT_EQ(corner.values[*slices[0].voxels.back()], 1);
  EXPECT_EQ(corner.values[*slices[1].voxels[9]], 1);
  EXPECT_STREQ(slices[2].marks[1], "P");
  EXPECT_EQ(corner.values[*slices[2].voxels[7]], 1);
}
} // namespace
} // namespace itk::lot::test
