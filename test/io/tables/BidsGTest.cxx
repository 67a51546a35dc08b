#include "Support.h"

#include "base/Text.h"
#include "io/tables/CohortReader.h"

namespace itk::lot::test
{
namespace
{
class Bids : public FolderTest
{
protected:
  /** The folders follow from the name. */
  void
  AddScan(const std::string & name, const std::string & tracerName = {}) const
  {
    const std::string subject = name.substr(0, name.find('_'));
    const std::size_t start = name.find("ses-");
    const std::string session = start == std::string::npos ? "." : name.substr(start, name.find('_', start) - start);
    const std::string stem = Text(subject, '/', session, "/pet/", name, "_pet");
    Put(stem + ".nii.gz", "");
    if (!tracerName.empty())
    {
      Put(stem + ".json", R"({"TracerName": ")" + tracerName + "\"}");
    }
  }

  void
  Put(const std::string & name, const std::string & text) const
  {
    std::filesystem::create_directories(Path(At(name)).parent_path().lexically_normal());
    PutBytes(At(name), text);
  }

  std::string
  List(const std::vector<std::string> & columns)
  {
    m_Notes.clear();
    std::string text;
    for (const Scan & scan : ReadCohort(At(""), m_Options, m_Notes))
    {
      text += scan.subject + '|' + scan.label;
      for (const std::string & column : columns)
      {
        text += '|' + scan.covariates.at(column);
      }
      text += ' ';
    }
    return text;
  }

  testing::AssertionResult
  IsRefused(const std::string & text)
  {
    return FailsWith([&] { List({}); }, text);
  }

  bool
  Noted(const std::string & text) const
  {
    return JoinTexts(m_Notes, "\n").contains(text);
  }

  TableOptions m_Options;
  Notes        m_Notes;
};

TEST_F(Bids, JoinsParticipantsAndSessionsToThePetScans)
{
  for (const char * name : { "sub-01_ses-a", "sub-01_ses-b", "sub-02", "sub-03_ses-a" })
  {
    AddScan(name);
  }
  for (const char * other : { "sub-01/ses-a/anat/sub-01_ses-a_T1w.nii.gz",
                              "sub-01/ses-a/pet/._sub-01_ses-a_pet.nii.gz",
                              "sub-01/ses-a/pet/sub-01_ses-a_recording-manual_blood.tsv",
                              "derivatives/tool/sub-04/pet/sub-04_pet.nii.gz",
                              "sourcedata/sub-05/pet/sub-05_pet.nii.gz" })
  {
    Put(other, "");
  }
  Put("participants.tsv",
      "participant_id\tGroup\tage\tsubject\n2\tn/a\t61,5\tx\nsub-01\tAD\t70\ty\nsub-09\tCN\t1\tz\n");
  Put("sub-01/sub-01_sessions.tsv", "session_id\tage\tmmse\nses-b\tn/a\t-2\nses-a\t71\t28\n");
  m_Options.labelColumn = "group";
  EXPECT_EQ(List({ "session", "age", "mmse", "source_subject" }),
            "sub-01|AD|ses-a|71|28|y sub-01|AD|ses-b||-2|y sub-02|||61.5||x sub-03||ses-a||| ");
  EXPECT_TRUE(Noted("sub-03 in participants.tsv"));
  const Scan scan = ReadCohort(At(""), m_Options, m_Notes)[2];
  EXPECT_EQ(scan.Where(), "sub-02/pet/sub-02_pet.nii.gz");
  EXPECT_TRUE(std::filesystem::exists(scan.image->GetPath()));

  Put("participants.tsv", "participant_id\tgroup\nsub-01\tAD\nsub-01\tCN\n");
  EXPECT_TRUE(IsRefused("participants.tsv: rows 2 and 3 are for the same participant"));
  Put("participants.tsv", "participant_id\tsession_id\tgroup\nsub-01\tses-a\tCN\nsub-01\tses-b\tAD\n");
  EXPECT_EQ(List({}), "sub-01|CN sub-01|AD sub-02| sub-03| ");
  m_Options.labelColumn = "diagnosis";
  EXPECT_TRUE(IsRefused("no column named diagnosis"));
}

TEST_F(Bids, NeedsAChoiceAmongTracers)
{
  AddScan("sub-1_trc-fbp", "Florbetapir");
  AddScan("sub-2", "[18F]florbetapir");
  AddScan("sub-3_trc-fbp");
  EXPECT_EQ(List({ "tracer" }), "sub-1||fbp sub-2||fbp sub-3||fbp ");
  AddScan("sub-1_trc-18FFDG");
  AddScan("sub-4");
  Put("pet.json", R"({"TracerName": "fdg"})");
  Put("trc-fbp_pet.json", R"({"TracerName": "florbetapir"})");
  EXPECT_TRUE(IsRefused("several tracers: fbp (3), 18FFDG (2); choose one with"));
  m_Options.tracer = "FDG";
  EXPECT_EQ(List({}), "sub-1| sub-4| ");
  m_Options.tracer = "florbetapir";
  EXPECT_EQ(List({}), "sub-1| sub-2| sub-3| ");
  m_Options.tracer = "PiB";
  EXPECT_TRUE(IsRefused("no PET scan is of the tracer PiB; there are fbp (3)"));
  Put("pet.json", "{");
  EXPECT_TRUE(IsRefused("pet.json: this is not valid JSON"));
  Put("cohort.csv", "path\na.nii\n");
  EXPECT_TRUE(IsRefused("a BIDS folder, which this is not"));
}

TEST_F(Bids, KeepsRunsWithTheirSubjectAndRefusesReconstructions)
{
  for (const char * name : { "sub-1_run-1", "sub-1_run-2", "sub-2" })
  {
    AddScan(name);
  }
  EXPECT_EQ(List({ "run" }), "sub-1||1 sub-1||2 sub-2|| ");
  EXPECT_TRUE(Noted("several runs or tasks"));
  AddScan("sub-2_rec-nac");
  EXPECT_TRUE(IsRefused("sub-2_pet.nii.gz and sub-2_rec-nac_pet.nii.gz are versions of one scan"));
  m_Options.entities = "rec-none,run-2,run-none";
  EXPECT_EQ(List({ "run" }), "sub-1||2 sub-2|| ");
  m_Options.entities = "rec-ac";
  EXPECT_TRUE(IsRefused("no PET scan has rec-ac"));
}

TEST_F(Bids, RefusesAFolderWithoutPetOrWithAMisplacedScan)
{
  Put("dataset_description.json", "{}");
  Put("sub-1/anat/sub-1_T1w.nii", "");
  EXPECT_TRUE(IsRefused("has no PET scans"));
  Put("sub-1/pet/sub-2_pet.nii", "");
  EXPECT_TRUE(IsRefused("is named for sub-2, but lies in sub-1"));
}
} // namespace
} // namespace itk::lot::test
