#include "cli/CommandTest.h"

#include "io/tables/CohortReader.h"

#include <nifti1.h>

#include <cstring>
#include <utility>

namespace itk::lot::test
{
namespace
{
class VolumeCommands : public CommandTest
{
protected:
  /** Writes the bars as the volumes of all.nii, with a table that has no paths. */
  VolumeCommands()
  {
    Raster      stack{ MakeGrid({ 24, 24, m_Bars.size() }), {} };
    std::string table = "label;age\n";
    for (const Scan & scan : m_Bars)
    {
      const std::vector<float> values = scan.image->Load({}).values;
      stack.values.insert(stack.values.end(), values.begin(), values.end());
      table += scan.label + ";70\n";
    }
    WriteImage(stack, At("all.nii"));
    std::string    bytes = ReadBytes(At("all.nii"));
    nifti_1_header header{};
    std::memcpy(&header, bytes.data(), sizeof(header));
    header.dim[0] = 4;
    header.dim[4] = std::exchange(header.dim[3], 1);
    std::memcpy(bytes.data(), &header, sizeof(header));
    PutBytes(At("all.nii"), bytes);
    PutBytes(At("t.csv"), table);
  }

  const Cohort m_Bars = MakeBars(8, 1);
};

TEST_F(VolumeCommands, TakeAVolumeForEachRow)
{
  ASSERT_TRUE(Succeeds("fit t.csv --images all.nii -o model.h5"));
  ASSERT_TRUE(Succeeds("prepare model.h5 t.csv --images all.nii -o ready"));
  EXPECT_EQ(JoinTexts(ReadCsv("ready/cohort.csv")[2].cells, "|"), "all-2.nrrd|wide||all.nii,2|70");
  EXPECT_TRUE(Refuses("fit t.csv --images all.nii -o all.nii", 1, "input"));
  EXPECT_TRUE(Refuses("fit t.csv -o never.h5", 1, "a 4D file with --images"));
  EXPECT_TRUE(Refuses("fit ready --images all.nii -o never.h5", 1, "the table has paths"));
  EXPECT_TRUE(Refuses("fit t.csv --images all.nii --suv -o never.h5", 1, "times of its own"));
  PutBytes(At("short.csv"), "label\ntall\nwide\n");
  EXPECT_TRUE(Refuses("fit short.csv --images all.nii -o never.h5", 1, "it has 2 rows"));
}

TEST_F(VolumeCommands, ReadTheFileOnce)
{
  TableOptions options;
  options.images = At("all.nii");
  Notes        notes;
  const Cohort cohort = ReadCohort(At("t.csv"), options, notes);
  for (std::size_t row = 0; row < m_Bars.size(); ++row)
  {
    EXPECT_EQ(cohort.at(row).image->Load({}).values, m_Bars[row].image->Load({}).values);
    std::filesystem::remove(At("all.nii"));
  }
}

TEST_F(VolumeCommands, TakeAFileAloneUnlessItMayBeADynamicScan)
{
  ASSERT_TRUE(Succeeds("embed all.nii -o embedded"));
  EXPECT_EQ(ReadCsv("embedded/embedding.csv").size(), m_Bars.size() + 1);
  EXPECT_NE(m_Out.find("Each of the 8 volumes"), std::string::npos) << m_Out;
  ASSERT_TRUE(Succeeds("embed all.nii --frames mean --template embedded/template.nrrd -o one"));
  EXPECT_EQ(ReadCsv("one/embedding.csv").size(), 2);
  EXPECT_TRUE(Refuses("fit all.nii --frames mean -o never.h5", 1, "one dynamic scan"));
  EXPECT_TRUE(Refuses("prepare all.nii -o never", 1, "8 frames"));
  PutBytes(At("all.json"), "{}");
  EXPECT_TRUE(Refuses("embed all.nii -o never", 1, "8 frames"));
}
} // namespace
} // namespace itk::lot::test
