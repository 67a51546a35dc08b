#include "CommandTest.h"

#include "study/change/Phantom.h"

#include "itkTransportChange.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
class ChangeCommand : public CommandTest
{
protected:
  /** The first lesion doubles and moves 8 mm to the back, and the second is new. */
  void
  WritePair(const Grid & grid) const
  {
    WriteImage(PaintLesions(grid, { { { -24, 4, 0 } } }, Tissue::Even), At("a.nrrd"));
    WriteImage(PaintLesions(grid, { { { -24, 12, 0 }, 2 }, { { 24, 0, 0 } } }, Tissue::Even), At("b.nrrd"));
  }

  std::string
  Cell(const std::string & folder, std::size_t row, const std::string & column) const
  {
    const std::vector<Record> table = ReadCsv(folder + "/lesions.csv");
    const auto &              names = table.at(0).cells;
    return table.at(row).cells.at(std::ranges::find(names, column) - names.begin());
  }

  const Grid m_Plane = MakeGrid({ 56, 40, 1 }, { 2, 2, 1 });
};

TEST_F(ChangeCommand, WritesTheTableTheImagesAndTheReport)
{
  for (const Grid & grid : { m_Plane, MakeGrid({ 56, 40, 24 }, { 2, 2, 2 }) })
  {
    WritePair(grid);
    const std::string folder = Text("out", grid.dimension);
    ASSERT_TRUE(Succeeds("change a.nrrd b.nrrd --use-total -o " + folder));
    EXPECT_NE(m_Out.find("Lesion 2 is new"), std::string::npos);
    EXPECT_NEAR(std::stod(Cell(folder, 1, "ratio")), 2, 0.05);
    EXPECT_NEAR(std::stod(Cell(folder, 1, "x")), 24, 0.1);
    EXPECT_NEAR(std::stod(Cell(folder, 1, "y")), -4, 0.1);
    EXPECT_NEAR(std::stod(Cell(folder, 1, "shift_y")), -8, 0.1);
    EXPECT_EQ(Cell(folder, 2, "status"), "new");
    EXPECT_EQ(Cell(folder, 2, "ratio"), "");
    EXPECT_LT(NumberIn(ReadBytes(At(folder + "/change.json")), "round_trip"), 0.05);
    EXPECT_NE(ReadBytes(At(folder + "/report.html")).find("RAS mm"), std::string::npos);
    EXPECT_NEAR(ToDensity(ReadImage(At(folder + "/new_uptake" + DefaultEnding(grid)))).total /
                  std::stod(Cell(folder, 2, "total_after")),
                1,
                0.05);

    ASSERT_TRUE(Succeeds(Text(
      "change a.nrrd b.nrrd --use-total --regions ", folder, "/lesions", DefaultEnding(grid), " -o again", folder)));
    EXPECT_NEAR(std::stod(Cell("again" + folder, 1, "ratio")), 2, 0.05);
    EXPECT_EQ(Cell("again" + folder, 2, "status"), "new");
  }
}

TEST_F(ChangeCommand, RefusesBadInputByName)
{
  WritePair(m_Plane);
  WriteImage(Blob(MakeGrid({ 8, 8, 8 }), {}, 2), At("volume.nrrd"));
  EXPECT_TRUE(Refuses("change a.nrrd b.nrrd -o out", 1, "a.nrrd declares no unit"));
  EXPECT_TRUE(Refuses("change a.nrrd b.nrrd -o out --use-total --reach -3", 2, "positive length"));
  EXPECT_TRUE(Refuses("change a.nrrd b.nrrd -o out --use-total --regions b.nrrd", 1, "whole numbers"));
  EXPECT_TRUE(Refuses("change a.nrrd b.nrrd -o out --use-total --regions volume.nrrd", 1, "the regions: it is 3D"));
  EXPECT_FALSE(std::filesystem::exists(At("out")));
}

TEST_F(ChangeCommand, TakesAnyReachAndSolver)
{
  WritePair(m_Plane);
  for (const std::string option : { "--reach=30", "--reach=none", "--solver=exact" })
  {
    ASSERT_TRUE(Succeeds(Text("change a.nrrd b.nrrd --use-total -o out", option, ' ', option)));
    EXPECT_LT(NumberIn(ReadBytes(At("out" + option + "/change.json")), "round_trip"), 0.05);
  }
  EXPECT_EQ(Cell("out--reach=30", 1, "reach"), "30");
}

TEST_F(ChangeCommand, AgreesWithTheClass)
{
  WritePair(m_Plane);
  ASSERT_TRUE(Succeeds("change a.nrrd b.nrrd --relative -o out"));
  const auto pair = TransportCohort::New();
  pair->AddFile(At("a.nrrd"));
  pair->AddFile(At("b.nrrd"));
  const auto change = TransportChange::New();
  change->SetCohort(pair);
  change->SetRelative(true);
  EXPECT_TRUE(FailsWith([&] { change->GetLesionTable(); }, "no result yet"));
  change->Update();
  EXPECT_EQ(change->GetLesionTable(), ReadBytes(At("out/lesions.csv")));
  EXPECT_EQ(change->GetImages()->LoadRaster(0).values, ReadImage(At("out/growth_percent.nrrd")).values);
  EXPECT_EQ(change->GetField2D()->GetBufferedRegion().GetSize(0), 56U);
  EXPECT_TRUE(FailsWith([&] { change->GetField3D(); }, "2D"));

  const auto regions = change->GetLabels2D();
  double *   labels = regions->GetBufferPointer();
  std::replace(labels, labels + CountVoxels(m_Plane.size), 1.0, 0.0);
  change->SetRegions(regions);
  change->Update();
  ASSERT_EQ(change->GetResult().lesions.size(), 1U);
  EXPECT_EQ(change->GetResult().lesions[0].label, 2);
}
} // namespace
} // namespace itk::lot::test
