#include "Support.h"

#include "base/Error.h"
#include "io/tables/CohortReader.h"

#include "gdcmAttribute.h"
#include "gdcmWriter.h"

namespace itk::lot::test
{
namespace
{
class CohortFolders : public FolderTest
{
protected:
  void
  Touch(const std::vector<std::string> & names) const
  {
    for (const std::string & name : names)
    {
      PutBytes(At(name), "");
    }
  }

  /** A DICOM file with no pixels, which listing a folder does not need. */
  void
  WriteSlice(const std::string & folder, const std::string & patient) const
  {
    gdcm::Writer    writer;
    gdcm::DataSet & tags = writer.GetFile().GetDataSet();
    tags.Insert(gdcm::Attribute<0x0008, 0x0016>{ "1.2.840.10008.5.1.4.1.1.128" }.GetAsDataElement());
    tags.Insert(gdcm::Attribute<0x0008, 0x0018>{ "1.2.3" }.GetAsDataElement());
    tags.Insert(gdcm::Attribute<0x0010, 0x0020>{ patient }.GetAsDataElement());
    tags.Insert(gdcm::Attribute<0x0020, 0x000e>{ "1.2" }.GetAsDataElement());
    writer.GetFile().GetHeader().SetDataSetTransferSyntax(gdcm::TransferSyntax::ExplicitVRLittleEndian);
    std::filesystem::create_directories(At(folder));
    writer.SetFileName(At(folder + "/IM1").c_str());
    ASSERT_TRUE(writer.Write());
  }

  /** Each scan's name, label and subject, and a mark if it has a problem. */
  std::string
  List(const std::string & folder)
  {
    std::vector<std::string> scans;
    for (const Scan & scan : ReadCohort(At(folder), {}, m_Notes))
    {
      scans.push_back(
        Text(Path(scan.name).filename().string(), '|', scan.label, '|', scan.subject, scan.problem.empty() ? "" : "!"));
    }
    return JoinTexts(scans, " ");
  }

  Notes m_Notes;
};

TEST_F(CohortFolders, CountAHeaderAndItsVoxelsOnceInAnyCase)
{
  Touch({ "c/S1.HDR", "c/S1.IMG", "c/S2.Hdr", "c/s2.img.GZ", "c/S3.MHD", "c/S3.RAW", "c/s4.nhdr", "c/voxels.raw.gz" });
  EXPECT_EQ(List("c"), "S1.HDR|| S2.Hdr|| S3.MHD|| s4.nhdr||");
  EXPECT_TRUE(m_Notes.empty());
}

TEST_F(CohortFolders, DropNoScanInSilence)
{
  Touch({ "c/a.nii", "c/a.mgz", "c/b.MGZ", "c/c.nii.bz2", "c/d.raw", "c/e.xyz", "c/f.json", "c/g.nii" });
  EXPECT_EQ(List("c"), "a.nii|| b.MGZ||! c.nii.bz2||! d.raw||! g.nii||");
  EXPECT_EQ(m_Notes, Notes{ "These files are in no known image format, and are left out: " + At("c/e.xyz") + "." });
  EXPECT_EQ(List("c/b.MGZ"), "b.MGZ||!");

  Touch({ "d/a.nii", "d/b.nii" });
  WriteSlice("d", "");
  EXPECT_EQ(List("d"), "IM1|| a.nii|| b.nii||");
}

TEST_F(CohortFolders, TakePatientsForSubjectsAndNotForLabels)
{
  WriteSlice("named/Doe/first/pet", "4711");
  WriteSlice("named/Doe/second/pet", "4711");
  WriteSlice("named/Roe/first/pet", "4712");
  EXPECT_EQ(List("named"), "first||Doe second||Doe first||Roe");

  WriteSlice("one/MRN4711/pet", "4711");
  EXPECT_EQ(List("one"), "pet||MRN4711");

  WriteSlice("blank/P01/first/pet", "");
  WriteSlice("blank/P01/second/pet", "");
  WriteSlice("blank/P02/first/pet", "");
  EXPECT_EQ(List("blank"), "first||P01 second||P01 first||P02");

  Touch({ "bids/sub-01/a.nii", "bids/sub-01/b.nii", "flat/002_S_01/a.nii", "flat/002_S_02/a.nii" });
  EXPECT_EQ(List("bids"), "a.nii||sub-01 b.nii||sub-01");
  EXPECT_EQ(List("flat"), "a.nii||002_S_01 a.nii||002_S_02");
}

TEST_F(CohortFolders, KeepTheLabelsAbovePatients)
{
  for (const std::string patient : { "101", "102" })
  {
    WriteSlice("c/stage1/a" + patient + "/study/pet", patient);
    WriteSlice("c/stage2/b" + patient + "/study/pet", "9" + patient);
    WriteSlice("anonymous/AD/" + patient, "ANON");
    WriteSlice("anonymous/CN/" + patient, "ANON");
  }
  EXPECT_EQ(List("c"), "a101|stage1| a102|stage1| b101|stage2| b102|stage2|");
  EXPECT_EQ(List("anonymous"), "101|AD| 102|AD| 101|CN| 102|CN|");
}
} // namespace
} // namespace itk::lot::test
