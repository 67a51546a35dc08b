#include "CommandTest.h"
#include "Patients.h"

namespace itk::lot::test
{
namespace
{
class DeviationCommand : public CommandTest
{
protected:
  DeviationCommand()
  {
    WriteCohort(MakeControls(19), "controls");
    WriteImage(MakePerson(100, 0.5).image->Load({}), At("patient.nrrd"));
    EXPECT_TRUE(Succeeds("fit controls -o model.h5"));
  }
};

TEST_F(DeviationCommand, WritesEachScansFilesAlthoughOneIsBad)
{
  PutBytes(At("bad.nrrd"), "not an image");
  const Grid grid = ReadImage(At("patient.nrrd")).grid;
  WriteImage(Paint(grid, [](const Triple & point) { return point[0] > -8 ? 4 : 9; }), At("atlas.nrrd"));
  PutBytes(At("dseg.tsv"), "index\tname\n4\tLeft lobe\n9\tRight lobe\n");
  EXPECT_TRUE(
    Refuses("deviation model.h5 bad.nrrd patient.nrrd -o out --atlas atlas.nrrd --underlay atlas.nrrd", 1, "bad.nrrd"));

  const Table table = ParseTable(ReadTableText(At("out/deviations.csv")), "path");
  ASSERT_EQ(table.rows.size(), 2U);
  EXPECT_EQ(table.rows[0].Get("p"), "");
  EXPECT_NE(table.rows[0].Get("error"), "");
  const Table::Row & patient = table.rows[1];
  EXPECT_EQ(patient.Get("p"), "0.05");
  EXPECT_NEAR(std::stod(patient.Get("x")), -DeficitCentre[0], 2);
  EXPECT_NEAR(std::stod(patient.Get("y")), -DeficitCentre[1], 2);
  EXPECT_EQ(patient.Get("regions"), "Left lobe (100.0%)");
  EXPECT_EQ(Text(ReadCsv("out/clusters.csv").size() - 1), patient.Get("clusters"));
  for (const char * name : { "/z.nrrd", "/percent_change.nrrd" })
  {
    EXPECT_TRUE(IsSameGrid(ReadImage(At("out/" + patient.Get("folder") + name)).grid, grid));
  }
  const std::string page = ReadBytes(At("out/scan-0001/report.html"));
  EXPECT_NE(page.find("Left lobe"), std::string::npos);
  EXPECT_EQ(page.find("bad.nrrd"), std::string::npos);
}

TEST_F(DeviationCommand, RefusesWithTheRemedy)
{
  EXPECT_TRUE(Refuses("deviation " LOT_TEST_DATA "/model-1.h5 patient.nrrd -o out", 1, "fit it again"));
  Raster far = ReadImage(At("patient.nrrd"));
  far.grid.origin[0] += 500;
  WriteImage(far, At("far.nrrd"));
  for (const char * flag : { "--atlas", "--underlay" })
  {
    EXPECT_TRUE(Refuses(Text("deviation model.h5 patient.nrrd -o out ", flag, " far.nrrd"), 1, "same space"));
  }
  EXPECT_FALSE(std::filesystem::exists(At("out")));
}
} // namespace
} // namespace itk::lot::test
