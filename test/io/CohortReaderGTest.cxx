#include "Support.h"

#include "io/CohortReader.h"
#include "io/ImageFile.h"
#include "model/CohortChecks.h"
#include "transport/Error.h"

namespace itk::lot::test
{
namespace
{
std::string
Summarise(const std::string & text, const TableOptions & options = {})
{
  Notes       notes;
  std::string summary;
  for (const Scan & scan : ParseCohortTable(text, "", options, notes))
  {
    summary += Text(scan.image->GetPath(), '|', scan.label, '|', scan.subject, '|', scan.fwhm, scan.problem, '\n');
  }
  return summary;
}

TEST(CohortTable, ReadsATableHoweverItWasSaved)
{
  for (const char * text : {
         "path,label,subject,fwhm\nd/\xC3\xA4.nii,AD,1,6.5\nd/b.nii,CN,2,8\n",
         "\xEF\xBB\xBFPath;LABEL;Subject;FWHM\r\nd/\xC3\xA4.nii;AD;1;6,5\r\nd/b.nii;CN;2;8",
         "PET, 2024\n\n path\t label \tsubject\tfwhm\t\n\t\t\nd\\\xC3\xA4.nii\tAD \t1\t6.5\nd\\b.nii\tCN\t2\t8.0\n\n",
         "note,\"path\",label,subject,fwhm\n\"a, \"\"b\"\"\nc\",\"d/\xC3\xA4.nii\",\"AD\",1,\"6,5\"\n,d/b.nii,CN,2,8\n",
         "path,label,subject,fwhm\rd/\xC3\xA4.nii,AD,1,6.5\rd/b.nii,CN,2,8\r",
       })
  {
    EXPECT_EQ(Summarise(text), "d/\xC3\xA4.nii|AD|1|6.5\nd/b.nii|CN|2|8\n") << text;
  }
}

TEST(CohortTable, TakesOtherHeadersAndAPattern)
{
  const TableOptions options{ "{participant_id}/pet/{participant_id}_pet.nii", "Group", "subject", "" };
  EXPECT_EQ(Summarise("participant_id\tgroup\nsub-1\tAD\nsub-2\tn/a\n", options),
            "sub-1/pet/sub-1_pet.nii|AD|sub-1|0\nsub-2/pet/sub-2_pet.nii||sub-2|0\n");
  EXPECT_EQ(Summarise("path,participant_id,RID\na,x,7\nb,y,7\n"), "a||7|0\nb||7|0\n");
}

TEST(CohortTable, NamesWhatIsAmbiguous)
{
  EXPECT_TRUE(FailsWith([] { Summarise("file,label\na,b\n"); }, "--path-column"));
  EXPECT_TRUE(FailsWith(
    [] {
      Summarise("path,dx\na,b\n", { "path", "group", "subject", "" });
    },
    "no column named group"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,label,Label\na,b,c\n"); }, "two columns"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,label\na,caf\xE9\n"); }, "UTF-8"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,label\na,\"b\nc,d\n"); }, "row 2"));
  EXPECT_NE(Summarise("path,fwhm\na,6,5\n").find("more cells"), std::string::npos);
}

using CohortFiles = FolderTest;

TEST_F(CohortFiles, PassOverHiddenFilesAndSidecars)
{
  for (const std::string name : { "c/AD/a.nii.gz",
                                  "c/AD/._a.nii.gz",
                                  "c/AD/a.json",
                                  "c/CN/b.hdr",
                                  "c/CN/b.img",
                                  "c/CN/Thumbs.db",
                                  "c/.cache/x.nii",
                                  "c/README.txt" })
  {
    PutBytes(At(name), "");
  }
  Notes        notes;
  const Cohort cohort = ReadCohort(At("c"), {}, notes);
  ASSERT_EQ(cohort.size(), 2U);
  EXPECT_EQ(cohort[0].name + cohort[0].label + cohort[1].name + cohort[1].label,
            At("c/AD/a.nii.gz") + "AD" + At("c/CN/b.hdr") + "CN");
}

TEST_F(CohortFiles, HaveAllTheirProblemsListedAtOnce)
{
  for (const std::string name : { "a.nrrd", "b.nrrd" })
  {
    WriteImage(Noise(MakeGrid({ 4, 4, 1 }), 1), At(name));
  }
  WriteImage(Noise(MakeGrid({ 4, 4, 4 }), 1), At("v.nrrd"));
  PutBytes(At("t.csv"), "path,label\na.nrrd,x\nnone.nrrd,x\nb.nrrd,\nv.nrrd,y\n./a.nrrd,y\n,y\n");
  Notes        notes;
  const Cohort cohort = ReadCohort(At("t.csv"), {}, notes);
  for (const char * problem : { "5 problems",
                                "row 3 (none.nrrd): there is no such file",
                                "row 4 (b.nrrd): it has no label",
                                "row 5 (v.nrrd): the image is 3D",
                                "row 6 (./a.nrrd): it is listed twice",
                                "row 7 (): it has no path" })
  {
    EXPECT_TRUE(FailsWith([&] { CheckCohort(cohort, {}, true); }, problem));
  }
  EXPECT_EQ(FindSubjects({ cohort[0], cohort[2], cohort[4] }, notes).ofRow, (Rows{ 0, 1, 0 }));
  EXPECT_NE(ListNames(notes).find("different person"), std::string::npos);
}
} // namespace
} // namespace itk::lot::test
