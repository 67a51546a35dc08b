#include "report/Drawings.h"

#include "report/Panels.h"
#include "report/StatisticFigures.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
/** In RAS, this is (14, -10, 6). */
constexpr Triple MarkedPlace{ -14, 10, 6 };

bool
IsMarked(const Triple & point)
{
  return std::hypot(point[0] - MarkedPlace[0], point[1] - MarkedPlace[1], point[2] - MarkedPlace[2]) < 5;
}

/** The underlay is white where the values are. It is finer, and is stored the other way round. */
StatisticMap
MakeMarkedMap()
{
  const Grid fine = MakeGrid({ 60, 70, 50 }, { 1, 1, 1 }, { { { -1, 0, 0 }, { 0, -1, 0 }, { 0, 0, -1 } } });
  return { Paint(fine, [](const Triple & point) { return IsMarked(point) ? 3 : 1; }),
           Paint(MakeGrid({ 14, 16, 12 }, { 4, 4, 4 }), [](const Triple & point) { return IsMarked(point) ? -17 : 0; }),
           "change, %",
           { ToRas(MarkedPlace) } };
}

bool
IsOpaque(const Tint & tint)
{
  return tint[3] > 0;
}

TEST(StatisticFigures, PutTheValuesOverAnUnderlayOfAnotherGrid)
{
  const std::string svg = DrawPeakSlices("peaks", "", MakeMarkedMap()).svg;
  for (const std::string label : { ">x = 14<", ">y = -10<", ">z = 6<", ">R<", ">-10<", ">-20<", ">change, %<" })
  {
    EXPECT_TRUE(Holds(svg, label));
  }
  const std::vector<Picture> pictures = ReadPictures(svg);
  ASSERT_EQ(pictures.size(), 7U);
  EXPECT_EQ(pictures[0].columns, 60U);
  for (std::size_t plane = 0; plane < 3; ++plane)
  {
    const Picture & underlay = pictures[2 * plane];
    const Box       white = underlay.Locate([](const Tint & tint) { return tint[0] > 150; });
    const Box       blue = pictures[2 * plane + 1].Locate([](const Tint & tint) { return tint[2] > tint[0]; });
    EXPECT_NEAR(white.x, blue.x, 1);
    EXPECT_NEAR(white.y, blue.y, 1);
    // The place is on the patient's right, at the back, and high.
    EXPECT_EQ(blue.x < underlay.box.x + underlay.box.width / 2, plane < 2);
    EXPECT_EQ(blue.y < underlay.box.y + underlay.box.height / 2, plane > 0);
  }
}

TEST(StatisticFigures, PassAMontageThroughAThinPeak)
{
  const Grid grid = MakeGrid({ 8, 8, 101 });
  for (const int height : { -49, -1, 0, 1, 2, 50 })
  {
    const auto        isPeak = [height](const Triple & point) { return point[2] == height ? 1 : 0; };
    const std::string svg = DrawMontage("montage", "", { Noise(grid, 1), Paint(grid, isPeak), "t" }).svg;
    EXPECT_TRUE(Holds(svg, ">z = " + std::to_string(height) + '<'));
    // There are 18 slices, one layer of values, and the bar.
    EXPECT_EQ(ReadPictures(svg).size(), 20U);
  }
}

TEST(StatisticFigures, ProjectEachVoxelOfAnObliqueGridWithItsSign)
{
  const Grid grid = MakeGrid({ 12, 12, 6 }, { 2, 2, 5 }, Rotation(0.4, 3));
  for (std::size_t voxel = 0; voxel < CountVoxels(grid.size); voxel += 97)
  {
    StatisticMap map{ Noise(grid, 1), Paint(grid, [](const Triple &) { return 1; }), "t" };
    map.values.values[voxel] = -3;
    const std::vector<Picture> pictures = ReadPictures(DrawProjection("projection", "", map).svg);
    for (const std::size_t layer : { 1, 3, 5 })
    {
      EXPECT_FALSE(std::isnan(pictures.at(layer).Locate([](const Tint & tint) { return tint[2] > tint[0]; }).x))
        << voxel;
    }
  }
}

TEST(StatisticFigures, DrawFlatAndEmptyMapsAndKeepTextAsText)
{
  const std::string text = "<script>&";
  for (const Shape & shape : { Shape{ 9, 7, 1 }, Shape{ 9, 7, 2 } })
  {
    for (const auto draw : { DrawPeakSlices, DrawMontage, DrawProjection })
    {
      const Grid        grid = MakeGrid(shape);
      StatisticMap      map{ Paint(grid, [](const Triple &) { return 0; }),
                             Paint(grid, [](const Triple &) { return NAN; }),
                             text,
                             {},
                             text,
                             text };
      const std::string empty = draw("name", "", map).svg;
      EXPECT_FALSE(Holds(empty, "'nan"));
      const std::vector<Picture> greys = ReadPictures(empty);
      EXPECT_TRUE(std::ranges::all_of(greys, [](const Picture & picture) { return picture.isGrey; }));

      map.values.values[3] = 2;
      const std::string svg = draw("name", "", map).svg;
      EXPECT_FALSE(Holds(svg, "<script>"));
      EXPECT_TRUE(Holds(svg, "&lt;script&gt;&amp;"));
      EXPECT_FALSE(std::isnan(ReadPictures(svg).at(1).Locate(IsOpaque).x));
    }
  }
}

TEST(Panels, ShareOneScaleAndOneMiddleInEveryPlane)
{
  const std::string svg =
    DrawPanels(
      "name", "", { { "one", Noise(MakeGrid({ 21, 31, 5 }, { 2, 2, 4 }), 1) } }, { "value", Triple{ 4, 6, 4 } })
      .svg;
  const std::vector<Picture> pictures = ReadPictures(svg);
  const Box &                axial = pictures.at(0).box;
  const Box &                sagittal = pictures.at(2).box;
  EXPECT_NEAR(axial.height, sagittal.width, 0.1);
  EXPECT_NEAR(axial.y + axial.height / 2, sagittal.y + sagittal.height / 2, 0.1);
  EXPECT_TRUE(Holds(svg, ">x = -4<"));
  EXPECT_TRUE(Holds(svg, ">y = -6<"));
}

TEST(Panels, DrawArrowsAsLongAsTheirKeySays)
{
  const Grid grid = MakeGrid({ 50, 50, 1 }, { 2, 2, 1 });
  Panel panel{ "one", Paint(grid, [](const Triple &) { return 1; }), std::vector<float>(2 * CountVoxels(grid.size)) };
  std::fill_n(panel.arrows.begin(), CountVoxels(grid.size), 2.5F);
  PanelStyle style{ "value" };
  style.arrowsPer = "a year";
  const std::string svg = DrawPanels("name", "", { panel }, style).svg;
  EXPECT_TRUE(Holds(svg, ">2 mm a year (drawn 5 times as long)<"));

  const double zoom = ReadPictures(svg).at(0).box.width / 100;
  const auto   measure = [&](std::size_t at) {
    std::istringstream points(svg.substr(at + std::string("points='").size()));
    Triple             tail{};
    char               comma{};
    points >> tail[0] >> comma >> tail[1] >> tail[2];
    return (tail[2] - tail[0]) / zoom;
  };
  EXPECT_NEAR(measure(svg.find("points='")), 5 * 2.5, 0.01);
  EXPECT_NEAR(measure(svg.rfind("points='")), 5 * 2, 0.01);
}
} // namespace
} // namespace itk::lot::test
