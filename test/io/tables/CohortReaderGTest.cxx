#include "Support.h"

#include "base/Error.h"
#include "cohort/CohortChecks.h"
#include "io/images/ImageFile.h"
#include "io/tables/CodeTable.h"
#include "io/tables/CohortReader.h"

#include <algorithm>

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
  EXPECT_TRUE(FailsWith([] { Summarise("file,label\na,b\n"); }, "the option path-column"));
  EXPECT_TRUE(
    FailsWith([] { Summarise("path,dx\na,b\n", { "path", "group", "subject", "" }); }, "no column named group"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,label,Label\na,b,c\n"); }, "two columns"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,label\na,caf\xE9\n"); }, "UTF-8"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,label\na,\"b\nc,d\n"); }, "row 2"));
  EXPECT_NE(Summarise("path,fwhm\na,6,5\n").find("more cells"), std::string::npos);
}

TEST(CohortTable, TakesAQuotationMarkInsideACellForText)
{
  for (const char delimiter : { ',', ';', '\t' })
  {
    std::string text = "path|label\na|3\" cyst\nb|\"big\" one\nc|1\"\nd| \"x|\"\"y\"\"\" \n";
    std::ranges::replace(text, '|', delimiter);
    EXPECT_EQ(Summarise(text), Text("a|3\" cyst||0\nb|\"big\" one||0\nc|1\"||0\nd|x", delimiter, "\"y\"||0\n"));
  }
  EXPECT_EQ(Summarise("\"path\";\"label\"\n\"a\";\"x\"\n"), "a|x||0\n");
}

TEST(CohortTable, NeverLosesRowsToStrayQuotationMarks)
{
  EXPECT_TRUE(FailsWith([] { Summarise("path,note\na,\"\nb,x\nc,\"\nd,y\n"); }, "quotation mark in row 2 joins"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,note\na,\"cyst\nb,x\nc,1\" scar\n"); }, "row 2 has a cell that starts"));
  EXPECT_TRUE(FailsWith([] { Summarise("path,note\r\na,\"x\r\ny\"\r\nb,\"z\r\n"); }, "row 4 has a cell that starts"));
}

TEST(CohortTable, FindsSubjectsHoweverTheirHeaderIsWritten)
{
  for (const char * header : { "Subject ID", "PatientID", "patient-id", "SUBJID", "Participant.ID", "Patient" })
  {
    EXPECT_EQ(Summarise(Text("path,", header, "\na,7\nb,7\nc,8\nd,9\n")), "a||7|0\nb||7|0\nc||8|0\nd||9|0\n") << header;
  }
  EXPECT_EQ(Summarise("path,patient\na,yes\nb,yes\nc,no\n"), "a|||0\nb|||0\nc|||0\n");
}

std::string
ListNumbers(const std::string & text)
{
  std::vector<std::string> numbers;
  for (const Table::Row & row : ParseTable(text, "x").rows)
  {
    numbers.push_back(row.GetNumber("x"));
  }
  return JoinTexts(numbers, " ");
}

TEST(Table, TellsAColumnsDecimalMarkFromAllItsNumbers)
{
  EXPECT_EQ(ListNumbers("x\ty\n0,812\ta\n1,204\tb\n"), "0.812 1.204");
  EXPECT_EQ(ListNumbers("x\ty\n1,812\t71,5\n1,204\t68\n"), "1.812 1.204");
  EXPECT_EQ(ListNumbers("x;y\n1,812;a\n"), "1.812");
  EXPECT_EQ(ListNumbers("x;y\n1.812,5;a\n1.204;b\n"), "1812.5 1204");
  EXPECT_EQ(ListNumbers("x;y\n1,812.5;a\n1,204;b\n"), "1812.5 1204");
  EXPECT_EQ(ListNumbers("x;y\n+2;a\n\xE2\x88\x92"
                        "1,5E-3;b\n5.1.2;c\n"),
            "2 -1.5E-3 5.1.2");
  EXPECT_EQ(ListNumbers("x\ty\n1,812\t0.5\n1,204\tb\n"), "1,812 1,204");
  EXPECT_EQ(ListNumbers("x;y\n1 812,5;a\n1\xC2\xA0"
                        "204;b\n"),
            "1812.5 1204");
  EXPECT_EQ(ListNumbers("x;y\n1.812;a\n987;b\n"), "1.812 987");
  EXPECT_EQ(ListNumbers("x;y\n1.812;71,5\n987;68\n"), "1.812? 987");
}

TEST(Table, RefusesTooManyRowsOrCells)
{
  EXPECT_EQ(ParseTable("x\n1\n\n2\n", "x", {}, 2).rows.size(), 2U);
  EXPECT_TRUE(FailsWith([] { ParseTable("x\n1\n2\n3\n", "x", {}, 2); }, "more than 2 rows"));
  const std::string wide = "x" + std::string(20'000, ',') + "\n" + JoinTexts(std::vector<std::string>(1001, "1"), "\n");
  EXPECT_TRUE(FailsWith([&] { ParseTable(wide, "x"); }, "more than 20000000 cells"));
}

using CodeFiles = FolderTest;

TEST_F(CodeFiles, HaveEveryColumnReadOrRefused)
{
  const auto read = [&](const std::string & text) {
    PutBytes(At("codes.csv"), text);
    return ReadCodes(At("codes.csv")).at(0);
  };
  const Code code = read(",path,Plane,Z 1,z10,z_2,total\n0,a,1.0,3,4e-1,,20\n");
  EXPECT_EQ(code.plane, 1U);
  EXPECT_EQ(code.total, 20);
  EXPECT_EQ(code.coordinates, (std::vector<double>{ 3, 0, 0, 0, 0, 0, 0, 0, 0, 0.4 }));
  EXPECT_TRUE(FailsWith([&] { read("plane,pc_1,z_0,totl\n0,1,2,3\n"); }, "not known: pc_1, z_0, totl"));
  EXPECT_TRUE(FailsWith([&] { read("plane,z1,z_1\n0,1,2\n"); }, "the same coordinate"));
  EXPECT_TRUE(FailsWith([&] { read("plane,z_1\n0,inf\n"); }, "row 2"));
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
