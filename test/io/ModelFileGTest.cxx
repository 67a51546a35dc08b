#include "Models.h"

#include "io/ImageFile.h"
#include "io/ModelFile.h"
#include "io/Seal.h"
#include "io/Table.h"
#include "model/Sampling.h"
#include "transport/Error.h"

namespace itk::lot::test
{
namespace
{
class ModelFile : public FolderTest
{
protected:
  ModelFile()
  {
    FitOptions options;
    options.templates = 2;
    options.map.blur = 1.5;
    Cohort cohort = MakeBars(16, 1);
    for (Scan & scan : cohort)
    {
      scan.label += " \xC3\xA9";
      scan.name = scan.subject = "private-name";
    }
    m_Model = Fit(cohort, options);
    WriteModel(m_Model, At("model.h5"));
  }

  Model m_Model;
};

TEST_F(ModelFile, HoldsTheWholeModel)
{
  const auto read = ReadModel(At("model.h5"));
  EXPECT_EQ(Describe(*read), Describe(m_Model));
  EXPECT_EQ(Decode(*read, Draw(*read, {}, "", 3), {}).image.values,
            Decode(m_Model, Draw(m_Model, {}, "", 3), {}).image.values);
  WriteModel(*read, At("again.h5"));
  EXPECT_TRUE(ReadBytes(At("again.h5")) == ReadBytes(At("model.h5")));
}

TEST(ModelFormat, EveryVersionStillGivesItsPosteriors)
{
  for (unsigned int version = 1; version <= ModelFormatVersion; ++version)
  {
    const auto  model = ReadModel(Text(LOT_TEST_DATA "/model-", version, ".h5"));
    const Table expected = ParseTable(ReadTableText(Text(LOT_TEST_DATA "/model-", version, ".csv")), "path");
    ASSERT_EQ(expected.rows.size(), 3U);
    for (const Table::Row & row : expected.rows)
    {
      const Classification result = Classify(*model, { "", OpenImage(LOT_TEST_DATA "/" + row.Get("path")) });
      EXPECT_NEAR(result.posteriors.at(0), std::stod(row.Get("p_tall")), 1e-3);
      EXPECT_NEAR(result.typicality, std::stod(row.Get("typicality")), 1e-6);
    }
  }
}

TEST_F(ModelFile, HoldsNoNamesOfFilesOrSubjects)
{
  EXPECT_EQ(ReadBytes(At("model.h5")).find("private-name"), std::string::npos);
}

TEST_F(ModelFile, IsRefusedWithTheReason)
{
  const std::string whole = ReadBytes(At("model.h5"));
  const auto        refuses = [&](const std::string & bytes, const std::string & reason) {
    PutBytes(At("bad.h5"), bytes);
    return FailsWith([&] { ReadModel(At("bad.h5")); }, reason);
  };
  EXPECT_TRUE(refuses(whole.substr(0, whole.size() / 2), "cut short"));
  EXPECT_TRUE(refuses("path,label\n", "not a model file"));
  for (const std::size_t at : { std::size_t{ 300 }, std::size_t{ 600 }, whole.size() / 2, whole.size() - 1 })
  {
    std::string altered = whole;
    altered[at] = static_cast<char>(altered[at] + 1);
    EXPECT_TRUE(refuses(altered, "checksum"));
  }
  Seal(At("model.h5"), ModelFormatVersion + 1);
  EXPECT_TRUE(FailsWith([&] { ReadModel(At("model.h5")); }, "upgrade"));
  EXPECT_TRUE(FailsWith([&] { ReadModel(At("none.h5")); }, "none.h5: there is no such file"));
}
} // namespace
} // namespace itk::lot::test
