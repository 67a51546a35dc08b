#include "cli/CommandTest.h"

namespace itk::lot::test
{
namespace
{
using Commands = CommandTest;

TEST_F(Commands, MapAndPush)
{
  for (const Grid & grid : { MakeGrid({ 30, 30, 1 }, { 2, 2, 1 }, Rotation(1, 2)),
                             MakeGrid({ 30, 30, 24 }, { 2, 2, 2.5 }, Rotation(1, 3)) })
  {
    for (const std::string ending : { ".nii.gz", ".nrrd" })
    {
      WriteImage(Blob(grid, {}, 6), At("a" + ending));
      WriteImage(Blob(grid, { 3, -4, 0 }, 6), At("b" + ending));
      ASSERT_TRUE(Succeeds(Text("map a", ending, " b", ending, " --json -o field", ending)));
      EXPECT_NEAR(NumberIn(m_Out, "squared_distance"), 25, 0.2);
      ASSERT_TRUE(Succeeds(Text("push a", ending, " field", ending, " --time 0.5 -o half.mha")));
      const Triple centre = CentreOfMass(ToDensity(ReadImage(At("half.mha"))));
      EXPECT_LT(std::hypot(centre[0] - 1.5, centre[1] + 2, centre[2]), 0.02);
    }
  }
}

TEST_F(Commands, FitSampleAndClassify)
{
  WriteCohort(MakeBars(20, 1), "bars");
  ASSERT_TRUE(Succeeds("fit bars -o model.h5 --components 3 --threads 2"));
  ASSERT_TRUE(Succeeds("fit bars -o serial.h5 --components 3 --threads 1"));
  EXPECT_TRUE(ReadBytes(At("serial.h5")) == ReadBytes(At("model.h5")));
  ASSERT_TRUE(Succeeds("info model.h5"));
  EXPECT_NE(m_Out.find("components: 3"), std::string::npos);

  ASSERT_TRUE(Succeeds("sample model.h5 -n 5 --label wide -o drawn"));
  ASSERT_TRUE(Succeeds("classify model.h5 drawn bars/tall/100.nrrd -o result.csv"));
  const auto table = ReadCsv("result.csv");
  ASSERT_EQ(table.size(), 7U);
  EXPECT_EQ(std::vector(table[0].cells.begin(), table[0].cells.begin() + 4),
            (std::vector<std::string>{ "path", "predicted", "p_tall", "p_wide" }));
  for (std::size_t row = 1; row < table.size(); ++row)
  {
    EXPECT_EQ(table[row].cells[1], row < 6 ? "wide" : "tall");
  }
}

TEST_F(Commands, EncodeDecodeAndWalk)
{
  WriteCohort(MakeBars(20, 1), "bars");
  ASSERT_TRUE(Succeeds("fit bars -o model.h5"));
  ASSERT_TRUE(Succeeds("encode model.h5 bars/wide/101.nrrd -o codes.csv"));
  ASSERT_TRUE(Succeeds("decode model.h5 codes.csv -o back --fields"));
  const Density back = ToDensity(ReadImage(At("back/sample-0000.nrrd")));
  const Density original = ToDensity(ReadImage(At("bars/wide/101.nrrd")));
  EXPECT_LT(MassDifference(back, original), 0.06);
  EXPECT_NEAR(back.total / original.total, 1, 1e-5);

  const auto row = ReadCsv("back/cohort.csv").at(1).cells;
  ASSERT_TRUE(Succeeds(Text("push back/",
                            row.at(5),
                            " back/",
                            row.at(4),
                            " --growth back/",
                            row.at(6),
                            " --new back/",
                            row.at(7),
                            " -o pushed.nrrd")));
  EXPECT_LT(MassDifference(ToDensity(ReadImage(At("pushed.nrrd"))), back), 0.01);

  ASSERT_TRUE(Succeeds("walk model.h5 -o walk --plane 1 --steps 3"));
  ASSERT_TRUE(Succeeds("sample model.h5 -n 1 --label wide --spread 0 --draw gaussian -o mean"));
  EXPECT_EQ(ReadBytes(At("walk/sample-0001.nrrd")), ReadBytes(At("mean/sample-0000.nrrd")));
  EXPECT_TRUE(Refuses("walk model.h5 -o far --component 500", 1, "components"));
}

TEST_F(Commands, PrepareAsTheModelDoes)
{
  WriteCohort(MakeBars(4, 1), "bars");
  ASSERT_TRUE(Succeeds("fit bars -o model.h5 --align center"));
  ASSERT_TRUE(Succeeds("prepare model.h5 bars -o ready"));
  EXPECT_NEAR(CentreOfMass(ToDensity(ReadImage(At("ready/100.nrrd"))))[0],
              CentreOfMass(ToDensity(ReadImage(At("ready/103.nrrd"))))[0],
              0.02);
}

TEST_F(Commands, Geodesic)
{
  WriteImage(Blob(MakeGrid({ 40, 30, 1 }), { -6, 0, 0 }, 2), At("a.nrrd"));
  WriteImage(Blob(MakeGrid({ 40, 30, 1 }), { 6, 0, 0 }, 4), At("b.nrrd"));
  ASSERT_TRUE(Succeeds("geodesic a.nrrd b.nrrd --steps 3 -o path"));
  EXPECT_LT(
    MassDifference(ToDensity(ReadImage(At("path/step-0001.nrrd"))), ToDensity(Blob(MakeGrid({ 40, 30, 1 }), {}, 3))),
    0.04);
}

TEST_F(Commands, ClassifyTakesPriorsAndOutlivesABadScan)
{
  WriteCohort(MakeBars(20, 1), "bars");
  ASSERT_TRUE(Succeeds("fit bars -o model.h5"));
  EXPECT_TRUE(
    Refuses("classify model.h5 none.nrrd bars/tall/100.nrrd -o out.csv --priors tall=0 wide=1", 1, "none.nrrd"));
  const auto table = ReadCsv("out.csv");
  EXPECT_EQ(table.at(1).cells.at(1), "");
  EXPECT_NE(table.at(1).cells.back().find("no such file"), std::string::npos);
  EXPECT_EQ(table.at(2).cells.at(1), "wide");
  EXPECT_TRUE(Refuses("classify model.h5 bars -o out.csv --priors tall=1", 1, "each of the labels"));
  EXPECT_TRUE(Refuses("classify model.h5 bars -o bars/tall/100.nrrd", 1, "is an input"));
}

TEST_F(Commands, Embed)
{
  const Grid grid = MakeGrid({ 30, 30, 1 });
  WriteCohort({ MakeScan(Blob(grid, { -2, 0, 0 }, 3)), MakeScan(Blob(grid, { 2, 0, 0 }, 3)) }, "blobs");
  ASSERT_TRUE(Succeeds("embed blobs -o out"));
  EXPECT_NEAR(std::stod(ReadCsv("out/distances.csv").at(1).cells.at(2)), 4, 0.02);
  ASSERT_TRUE(
    Succeeds("push out/template.nrrd out/" + ReadCsv("out/embedding.csv").at(2).cells.at(2) + " -o back.nrrd"));
  EXPECT_NEAR(CentreOfMass(ToDensity(ReadImage(At("back.nrrd"))))[0], 2, 0.02);
}

TEST_F(Commands, NameWrongUsage)
{
  EXPECT_TRUE(Refuses("fly", 2, "no command fly"));
  EXPECT_TRUE(Refuses("map a.nii b.nii", 2, "--output is required"));
  EXPECT_TRUE(Refuses("fit bars -o m.h5 --templates 0", 2, "templates must be"));
  EXPECT_TRUE(Refuses("push a.nii b.nii -o c.nii --time nan", 2, "time must be"));
  EXPECT_TRUE(Refuses("sample m.h5 -n -3 -o out", 2, "--count"));
}

TEST_F(Commands, NameBadFilesAndWriteNothing)
{
  const Grid grid = MakeGrid({ 30, 30, 1 });
  WriteImage(Noise(grid, 1), At("a.nrrd"));
  WriteImage(Noise(MakeGrid({ 8, 8, 8 }), 1), At("volume.nrrd"));
  WriteImage(Blob(grid, { 1000, 0, 0 }, 1), At("zero.nrrd"));
  EXPECT_TRUE(Refuses("map a.nrrd none.nrrd -o f.nrrd", 1, "none.nrrd: there is no such file"));
  EXPECT_TRUE(Refuses("map a.nrrd volume.nrrd -o f.nrrd", 1, "volume.nrrd is 3D"));
  EXPECT_TRUE(Refuses("map a.nrrd zero.nrrd -o f.nrrd", 1, "no positive mass"));
  EXPECT_TRUE(Refuses("map a.nrrd a.nrrd -o a.nrrd", 1, "is an input"));
  EXPECT_TRUE(Refuses("map a.nrrd a.nrrd -o f.png", 1, "must end in"));
  for (const std::string name : { "cut.nrrd", "cut.nii", "cut.nii.gz", "cut.mha" })
  {
    WriteImage(Noise(grid, 2), At(name));
    std::filesystem::resize_file(At(name), std::filesystem::file_size(At(name)) - 500);
    EXPECT_TRUE(Refuses("map a.nrrd " + name + " -o f.nrrd", 1, name));
  }
  EXPECT_FALSE(std::filesystem::exists(At("f.nrrd")));
}

TEST_F(Commands, Demo)
{
  ASSERT_TRUE(Succeeds("demo -o demo"));
  EXPECT_GE(std::stod(m_Out.substr(m_Out.find("accuracy is ") + 12)), 85) << m_Out;
  EXPECT_TRUE(Succeeds("info demo/model.h5"));
}
} // namespace
} // namespace itk::lot::test
