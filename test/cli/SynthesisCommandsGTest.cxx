#include "CommandTest.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
/** Six bars with their ages, and with segmentations of their bright halves. */
class SynthesisCommands : public CommandTest
{
protected:
  void
  SetUp() override
  {
    std::string table = "path,label,subject,age,segmentation\n";
    int         row = 0;
    for (const Scan & scan : MakeBars(6, 1))
    {
      Raster image = scan.image->Load({});
      WriteImage(image, At(Text(row, ".nrrd")));
      for (float & value : image.values)
      {
        value = value > 50 ? 7 : 0;
      }
      WriteImage(image, At(Text("drawn/", row, ".nrrd")));
      table += Text(row, ".nrrd,", scan.label, ",s", row, ',', 60 + 3 * row, ",drawn/", row, ".nrrd\n");
      ++row;
    }
    PutBytes(At("cohort.csv"), table);
    ASSERT_TRUE(Succeeds("fit cohort.csv --condition-on age -o model.h5"));
  }

  std::vector<std::string>
  ReadColumnOf(const std::string & folder, const std::string & name) const
  {
    const auto               records = ReadCsv(folder + "/cohort.csv");
    const auto &             header = records.at(0).cells;
    const auto               column = std::ranges::find(header, name) - header.begin();
    std::vector<std::string> cells;
    for (std::size_t row = 1; row < records.size(); ++row)
    {
      cells.push_back(records[row].cells.at(column));
    }
    return cells;
  }
};

TEST_F(SynthesisCommands, VaryCarriesSegmentationsAndColumnsAlong)
{
  ASSERT_TRUE(Succeeds("vary model.h5 cohort.csv -n 2 --spread 2 -o out"));
  const auto paths = ReadColumnOf("out", "path");
  const auto segmentations = ReadColumnOf("out", "segmentation");
  ASSERT_EQ(paths.size(), 12U);
  EXPECT_EQ(ReadColumnOf("out", "subject")[3], "s1");
  EXPECT_EQ(ReadColumnOf("out", "age")[3], "63");
  double moved = 0;
  double apart = 0;
  for (std::size_t row = 0; row < paths.size(); ++row)
  {
    const auto centre = [this](const std::string & path) { return CentreOfMass(ToDensity(ReadImage(At(path)))); };
    const auto distance = [](const Triple & a, const Triple & b) { return std::hypot(a[0] - b[0], a[1] - b[1]); };
    moved += distance(centre("out/" + paths[row]), centre(Text(row / 2, ".nrrd")));
    apart += distance(centre("out/" + paths[row]), centre("out/" + segmentations[row]));
    for (const float label : ReadImage(At("out/" + segmentations[row])).values)
    {
      ASSERT_TRUE(label == 0 || label == 7);
    }
  }
  EXPECT_GT(moved, 3 * apart);
}

TEST_F(SynthesisCommands, VaryIsFixedByItsSeedAlone)
{
  ASSERT_TRUE(Succeeds("vary model.h5 0.nrrd -n 2 --threads 1 -o one"));
  ASSERT_TRUE(Succeeds("vary model.h5 0.nrrd -n 2 --threads 2 -o two"));
  ASSERT_TRUE(Succeeds("vary model.h5 0.nrrd -n 2 --seed 1 -o other"));
  const auto paths = ReadColumnOf("one", "path");
  const auto first = ReadImage(At("one/" + paths[0])).values;
  EXPECT_EQ(first, ReadImage(At("two/" + paths[0])).values);
  EXPECT_NE(first, ReadImage(At("other/" + paths[0])).values);
  EXPECT_NE(first, ReadImage(At("one/" + paths[1])).values);
}

TEST_F(SynthesisCommands, VaryLeavesNothingAfterBadInput)
{
  WriteImage(Blob(MakeGrid({ 8, 8, 8 }), {}, 2), At("volume.nrrd"));
  EXPECT_TRUE(Refuses("vary model.h5 volume.nrrd -n 1 -o out", 1, "3D"));
  EXPECT_TRUE(Refuses("vary model.h5 cohort.csv -n 1 --segmentations tumour -o out", 1, "tumour"));
  EXPECT_FALSE(std::filesystem::exists(At("out")));
}

TEST_F(SynthesisCommands, SamplesListTheirColumnsAndAreInputToTheirModel)
{
  ASSERT_TRUE(Succeeds("sample model.h5 -n 3 --given age=70 -o out"));
  EXPECT_EQ(ReadColumnOf("out", "age"), std::vector<std::string>(3, "70"));
  EXPECT_TRUE(Succeeds("classify model.h5 out/cohort.csv -o posteriors.csv"));
  EXPECT_TRUE(Refuses("sample model.h5 -n 3 --given age=99 -o old", 1, "runs from 60 to 75"));
  EXPECT_FALSE(std::filesystem::exists(At("old")));
}
} // namespace
} // namespace itk::lot::test
