#include "Support.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Covariates.h"
#include "cohort/Labels.h"
#include "io/tables/CohortReader.h"
#include "study/Design.h"

#include "itkTransportCohort.h"

namespace itk::lot::test
{
namespace
{
using Texts = std::vector<std::string>;

Cohort
WithColumn(const std::string & header, const Texts & cells)
{
  Notes notes;
  return ParseCohortTable(Text("path\t", header, "\nabsent\t", JoinTexts(cells, "\nabsent\t")), "", {}, notes);
}

std::string
FindEffect(const std::string & by, const Texts & cells, const Texts & categorical = {}, const Texts & contrast = {})
{
  ComparisonOptions options;
  options.by = by;
  options.categorical = categorical;
  options.contrast = contrast;
  Notes notes;
  return Contrast().Describe(MakeDesign(WithColumn(by, cells), options, notes));
}

TEST(Labels, AreOneHoweverANumberOrADashIsWritten)
{
  Notes         notes;
  const Classes classes =
    GroupByText({ "1", "1.0", "01", "1", "10", "0.5", "0,50", "0.5", "A-", "A\xE2\x88\x92", "1e1" }, notes);
  EXPECT_EQ(classes.labels, (Texts{ "0.5", "1", "10", "1e1", "A-" }));
  EXPECT_EQ(classes.ofRow, (Rows{ 1, 1, 1, 1, 2, 0, 0, 0, 4, 4, 3 }));

  const Cohort cohort =
    WithColumn("subject", { "7", "7.0", "007", "1.1", "1.10", "90071992547409921", "90071992547409922" });
  EXPECT_EQ(FindSubjects(cohort, notes).ofRow, (Rows{ 0, 0, 0, 1, 2, 3, 4 }));
}

TEST(Labels, HaveAPositiveOneOnlyWhereItIsPlain)
{
  for (const Texts & labels : std::vector<Texts>{ { "A\xCE\xB2-", "A\xCE\xB2+" },
                                                  { "A\xE2\x88\x92T-", "A+T+" },
                                                  { "-", "+" },
                                                  { "CN-", "CN+" },
                                                  { "NL", "AD" },
                                                  { "placebo", "drug" },
                                                  { "non-converter", "Converter" },
                                                  { "no_lung_mets", "lung_mets" },
                                                  { "PiB neg", "PiB pos" },
                                                  { "negative", "positive" },
                                                  { "0.0", "1" },
                                                  { "-1", "1" },
                                                  { "No", "Yes" },
                                                  { "healthy", "non-healthy" } })
  {
    EXPECT_EQ(FindPositive(labels), labels[1]);
    EXPECT_EQ(FindPositive({ labels[1], labels[0] }), labels[1]);
  }
  for (const Texts & labels : std::vector<Texts>{
         { "AD", "FTD" }, { "1", "2" }, { "A+T-", "A-T+" }, { "CN", "HC" }, { "CN", "A-" }, { "AD", "CN", "MCI" } })
  {
    EXPECT_EQ(FindPositive(labels), "") << labels[0];
  }
}

TEST(Design, FitsNoSlopeOnTheCodesOfGroups)
{
  const Texts codes{ "1", "2", "3", "1.0" };
  EXPECT_EQ(FindEffect("dx", codes), "for each unit of dx");
  EXPECT_TRUE(FailsWith([&] { FindEffect("dx", codes, { "DX" }); }, "has 1, 2, 3; pick some"));
  EXPECT_TRUE(FailsWith([&] { FindEffect("dx", codes, { "xd" }); }, "no column named xd"));
  for (const char * header : { "Site ID", "label" })
  {
    EXPECT_EQ(FindEffect(header, { "1", "2", "3", "1", "2", "3" }), "2 minus 1");
  }
  EXPECT_EQ(FindEffect("dx", codes, { "dx" }, { "3.0", "1" }), "3 minus 1");
  EXPECT_EQ(FindEffect("amyloid", { "-", "+" }), "+ minus -");
  EXPECT_EQ(FindEffect("ages", { "60-69", "70-79" }), "70-79 minus 60-69");
}

TEST(Covariates, AreRefusedIfTheyAreNeitherNumbersNorGroups)
{
  const auto encode = [](const Texts & cells, const Texts & categorical = {}) {
    Notes notes;
    return EncodeCovariates(WithColumn("x", cells), { "x" }, categorical, notes);
  };
  EXPECT_TRUE(FailsWith([&] { encode({ "70", "71", "89+", "", "", "", "" }); }, "row 4 (absent): its x is \"89+\""));
  EXPECT_TRUE(FailsWith([&] { encode({ "1,204", "1,812" }); }, "decimal point"));
  Texts dates;
  for (int day = 10; day < 30; ++day)
  {
    dates.push_back(Text("2021-03-", day));
  }
  EXPECT_TRUE(FailsWith([&] { encode(dates); }, "20 different texts"));
  EXPECT_EQ(encode(dates, { "x" }).cols(), 20);
}

TEST(Covariates, AreImputedAndScaledByTheTrainingRowsAlone)
{
  const MatrixXd ages = Eigen::Vector4d(60, 80, std::numeric_limits<double>::quiet_NaN(), 170);
  EXPECT_EQ(Standardise(ages, { 0, 1, 2 }), MatrixXd(Eigen::Vector4d(-1, 1, 0, 10)));
}

using CohortColumns = FolderTest;

TEST_F(CohortColumns, FollowTheSetters)
{
  PutBytes(At("c.csv"), "path,Label,subject,fwhm\na,old,s1,6\nb,old,s2,6\n");
  const auto cohort = TransportCohort::New();
  cohort->Read(At("c.csv"));
  cohort->AddFile("c");
  for (const unsigned int row : { 0, 2 })
  {
    cohort->SetLabel(row, "new");
    cohort->SetSubject(row, "s3");
  }
  cohort->SetFWHM(0, 4.5);
  cohort->SetCovariate(1, "LABEL", "other");
  EXPECT_EQ(ReadColumn(cohort->GetScans(), "label"), (Texts{ "new", "other", "new" }));
  EXPECT_EQ(ReadColumn(cohort->GetScans(), "subject"), (Texts{ "s3", "s2", "s3" }));
  EXPECT_EQ(cohort->GetCovariate(0, "fwhm"), "4.5");
  EXPECT_EQ(cohort->GetLabel(1), "other");
  EXPECT_EQ(cohort->GetColumnNames(), (Texts{ "path", "Label", "subject", "fwhm" }));
}
} // namespace
} // namespace itk::lot::test
