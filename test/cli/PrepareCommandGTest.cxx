#include "cli/CommandTest.h"

#include "io/ScanFileNames.h"
#include "io/TransformFile.h"

namespace itk::lot::test
{
namespace
{
class PrepareCommand : public CommandTest
{
protected:
  static Raster
  PaintHead(const Grid & grid)
  {
    return Paint(grid, [](const Triple & point) {
      const auto [x, y, z] = point;
      return 100 * std::exp(-std::pow(std::hypot(x / 36, y / 46, z / 42), 6)) *
             (1 + std::exp(-std::pow(std::hypot(x - 14, y + 18, z - 8) / 12, 2)) + 0.3 * std::sin(z / 9));
    });
  }

  /** Writes the template, and the same voxels turned and shifted by m_Turn. */
  void
  WriteHeads() const
  {
    Raster head = PaintHead(m_HeadGrid);
    WriteImage(head, At("template.nii"));
    WriteImage(head, At("scans/a/pet.nii.gz"));
    head.grid = Move(head.grid, m_Turn);
    WriteImage(head, At("scans/b/pet.nii.gz"));
    PutBytes(At("t.csv"), "path,age,flag\nscans/a/pet.nii.gz,70,mine\nscans/b/pet.nii.gz,81,\n");
  }

  std::string
  Cell(const std::string & file, std::size_t row, const std::string & header) const
  {
    const Table table = ParseTable(ReadBytes(At(file)), header);
    return table.rows.at(row).Get(header);
  }

  double
  Number(const std::string & file, std::size_t row, const std::string & header) const
  {
    return std::stod(Cell(file, row, header));
  }

  /** The voxels of the two files are compared in memory order. */
  double
  ShareThatDiffers(const std::string & first, const std::string & second, double tolerance) const
  {
    const std::vector<float> values = ReadImage(At(first)).values;
    const std::vector<float> others = ReadImage(At(second)).values;
    double                   differing = 0;
    for (std::size_t voxel = 0; voxel < values.size(); ++voxel)
    {
      differing += std::abs(values[voxel] - others.at(voxel)) <= tolerance ? 0 : 1;
    }
    return differing / static_cast<double>(values.size());
  }

  const Grid   m_HeadGrid = MakeGrid({ 28, 32, 30 }, { 4, 4, 4 });
  const Affine m_Turn{ Rotation(0.2, 3), { 30, -12, 21 } };
};

TEST_F(PrepareCommand, RegistersWithoutAModelAndFindsTheWayBack)
{
  WriteHeads();
  ASSERT_TRUE(Succeeds("prepare t.csv -o ready --space template.nii --align rigid"));
  EXPECT_EQ(JoinTexts(ReadCsv("ready/cohort.csv")[0].cells, ","),
            "path,label,subject,source,age,source_flag,registration_score,flag,transform");
  EXPECT_EQ(Cell("ready/cohort.csv", 1, "path"), "b_pet.nii");
  EXPECT_EQ(Cell("ready/cohort.csv", 1, "transform"), "transforms/b_pet.tfm");
  EXPECT_GT(Number("ready/cohort.csv", 1, "registration_score"), 0.95);
  EXPECT_LT(ShareThatDiffers("ready/b_pet.nii", "template.nii", 5), 0.001);
  EXPECT_NE(ReadBytes(At("ready/report.html")).find("Registration"), std::string::npos);
  const Triple point{ 20, -30, 10 };
  const Triple found = ReadTransform(At("ready/transforms/b_pet.tfm")).toScan(point);
  EXPECT_LT(std::hypot(found[0] - m_Turn(point)[0], found[1] - m_Turn(point)[1], found[2] - m_Turn(point)[2]), 1);

  WriteImage(Paint(m_HeadGrid, [](const Triple & place) { return place[0] > 0 ? 3 : 9; }), At("atlas.nii"));
  ASSERT_TRUE(Succeeds("fit t.csv -o model.h5 --space template.nii --align rigid"));
  for (const std::string way : { "--transform ready/transforms/b_pet.tfm", "--model model.h5" })
  {
    ASSERT_TRUE(Succeeds("native template.nii scans/b/pet.nii.gz -o back.nii " + way));
    EXPECT_TRUE(IsSameGrid(ReadImage(At("back.nii")).grid, Move(m_HeadGrid, m_Turn)));
    EXPECT_LT(ShareThatDiffers("back.nii", "scans/b/pet.nii.gz", 5), 0.001);
    ASSERT_TRUE(Succeeds("native atlas.nii scans/b/pet.nii.gz --labels -o labels.nii " + way));
    EXPECT_EQ(ShareThatDiffers("labels.nii", "atlas.nii", 0), 0);
  }

  ASSERT_TRUE(Succeeds("prepare model.h5 t.csv -o seen --threads 1"));
  EXPECT_LT(ShareThatDiffers("seen/b_pet.nii", "ready/b_pet.nii", 1), 0.001);
  EXPECT_TRUE(Refuses("prepare model.h5 t.csv -o never --smooth 0", 2, "leave out the model or --smooth"));
  EXPECT_TRUE(Refuses("prepare model.h5 -o never", 2, "a cohort or images must follow"));
  EXPECT_TRUE(Refuses("prepare absent.h5 t.csv -o never", 1, "absent.h5: there is no such file"));
  EXPECT_TRUE(Refuses("native atlas.nii scans/b/pet.nii.gz -o never.nii", 2, "--transform or --model"));
  EXPECT_TRUE(Refuses("native atlas.nii t.csv --model model.h5 -o never.nii", 1, "give one scan"));
}

TEST_F(PrepareCommand, RefusesAnImageOfAnUnknownSpace)
{
  WriteHeads();
  WriteImage(Paint(MakeGrid({ 9, 9, 9 }, { 8, 8, 8 }), [](const Triple &) { return 1; }), At("atlas.nii"));
  EXPECT_TRUE(Refuses("prepare t.csv -o never --align rigid --atlas atlas.nii", 1, "its space is unknown"));
  EXPECT_FALSE(std::filesystem::exists(At("never")));
  ASSERT_TRUE(Succeeds("prepare t.csv -o ready --align rigid"));
  const std::string rest = " scans/b/pet.nii.gz --transform ready/transforms/b_pet.tfm -o back.nii";
  EXPECT_TRUE(Refuses("native atlas.nii" + rest, 1, "its space is unknown"));
  EXPECT_TRUE(Succeeds("native ready/a_pet.nii" + rest));
}

TEST_F(PrepareCommand, MeasuresARegionOnlyWhereThereIsData)
{
  // The regions are slabs along x. One scan has no data in half of the second, nor anywhere in the third.
  const Grid grid = MakeGrid({ 40, 20, 1 });
  const auto slab = [](const Triple & point) { return std::floor(point[0] / 10); };
  WriteImage(Paint(grid, [](const Triple &) { return 50; }), At("whole.nrrd"));
  WriteImage(Paint(grid, [](const Triple & point) { return point[0] > 5 ? NAN : 80; }), At("cut.nrrd"));
  WriteImage(Paint(grid, [&](const Triple & point) { return std::max(1.0, slab(point) + 2); }), At("atlas.nrrd"));
  PutBytes(At("atlas.tsv"), "index\tname\n1\twest\n2\tmiddle\n3\teast\n");
  for (const std::string options : { "", "--smooth 6", "--coverage all" })
  {
    std::filesystem::remove_all(At("ready"));
    ASSERT_TRUE(Succeeds("prepare cut.nrrd whole.nrrd -o ready --atlas atlas.nrrd " + options));
    EXPECT_EQ(Cell("ready/regions.csv", 1, "name"), "middle");
    EXPECT_NEAR(Number("ready/regions.csv", 0, "mean"), 80, 0.01) << options;
    EXPECT_NEAR(Number("ready/regions.csv", 1, "mean"), 80, 0.01) << options;
    EXPECT_NEAR(Number("ready/regions.csv", 4, "mean"), 50, 0.01) << options;
    EXPECT_EQ(Number("ready/regions.csv", 0, "coverage"), 1);
    EXPECT_EQ(Number("ready/regions.csv", 1, "coverage"), 0.5);
    EXPECT_EQ(Cell("ready/regions.csv", 2, "mean"), "");
    EXPECT_NE(m_Out.find("middle (50"), std::string::npos) << m_Out;
  }
}

TEST_F(PrepareCommand, MeasuresInSuvrWithinMasks)
{
  const Grid grid = MakeGrid({ 20, 20, 1 });
  WriteImage(Paint(grid, [](const Triple & point) { return point[0] > 0 ? 300 : 200; }), At("scan.nrrd"));
  WriteImage(Paint(grid, [](const Triple & point) { return point[0] > 0 ? 2 : 1; }), At("atlas.nrrd"));
  WriteImage(Paint(grid, [](const Triple & point) { return point[0] > 0 ? 0 : 1; }), At("reference.nrrd"));
  WriteImage(Paint(grid, [](const Triple & point) { return point[0] > 5 ? 0 : 1; }), At("own.nrrd"));
  WriteImage(Paint(grid, [](const Triple & point) { return point[1] > 0 ? 0 : 1; }), At("common.nrrd"));
  PutBytes(At("t.csv"), "path,mask\nscan.nrrd,own.nrrd\n");
  ASSERT_TRUE(
    Succeeds("prepare t.csv -o ready --atlas atlas.nrrd --reference-region reference.nrrd --mask common.nrrd"));
  EXPECT_EQ(ReadBytes(At("ready/regions.csv")),
            "path,label,subject,region,name,mean,unit,voxels,coverage\n"
            "scan.nrrd,,,1,,1,SUVR,200,0.5\n"
            "scan.nrrd,,,2,,1.5,SUVR,200,0.25\n");
  EXPECT_EQ(ReadBytes(At("ready/cohort.csv")),
            "path,label,subject,source,source_mask\nscan.nrrd,,,scan.nrrd,own.nrrd\n");
}

TEST_F(PrepareCommand, ReadsATransformAboutACentre)
{
  const std::string start = "#Insight Transform File V1.0\r\nTransform: AffineTransform_float_2_2\r\n";
  PutBytes(At("turn.tfm"), start + "Parameters: 0 -1 1 0 5 0\r\nFixedParameters: 1 2\r\n");
  EXPECT_EQ(ReadTransform(At("turn.tfm")).toScan({ 2, 2, 0 }), (Triple{ 6, 3, 0 }));
  PutBytes(At("short.tfm"), start + "Parameters: 0 -1 1");
  EXPECT_TRUE(FailsWith([&] { ReadTransform(At("short.tfm")); }, "must be 6 numbers"));
  PutBytes(At("flat.tfm"), start + "Parameters: 1 1 1 1 0 0\nFixedParameters: 0 0\n");
  EXPECT_TRUE(FailsWith([&] { ReadTransform(At("flat.tfm")); }, "cannot be undone"));
}

TEST(ScanFileNames, AreTheScansOwnAndNeverCollide)
{
  const auto name = [](const std::vector<std::string> & paths) {
    Cohort cohort;
    for (const std::string & path : paths)
    {
      cohort.push_back({ path, nullptr });
    }
    return JoinTexts(NameScanFiles(cohort), " ");
  };
  EXPECT_EQ(name({ "x/one.v2.nii.gz", "/d/1.2.840/", "all.nii,3", "image 3", ".." }),
            "one.v2 1.2.840 all-3 scan-0003 scan-0004");
  EXPECT_EQ(name({ "/d/p1/pet/s.nii", "/d/p2/pet/S.nrrd", "..\\d\\p3\\pet\\s" }), "p1_s p2_S p3_s");
  EXPECT_EQ(name({ "a.nii", "A.nrrd", "a-2.nii", "c:d?.nii", ".hidden.nii" }), "a A-3 a-2 c_d_ _hidden");
}
} // namespace
} // namespace itk::lot::test
