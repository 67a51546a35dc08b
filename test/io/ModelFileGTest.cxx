#include "Models.h"

#include "base/Error.h"
#include "io/Archive.h"
#include "io/ModelFile.h"
#include "io/Seal.h"
#include "io/images/ImageFile.h"
#include "io/tables/CodeTable.h"
#include "io/tables/Table.h"
#include "model/Encoder.h"
#include "model/Sampling.h"
#include "study/Deviation.h"

#ifndef _WIN32
#  include <fcntl.h>
#  include <sys/file.h>
#  include <unistd.h>
#endif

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

TEST(ModelFormat, TheFirstModelStillGivesItsPosteriors)
{
  const auto  model = ReadModel(LOT_TEST_DATA "/model-1.h5");
  const Table expected = ParseTable(ReadTableText(LOT_TEST_DATA "/model-1.csv"), "path");
  ASSERT_EQ(expected.rows.size(), 3U);
  for (const Table::Row & row : expected.rows)
  {
    const Classification result = Classify(*model, { "", OpenImage(LOT_TEST_DATA "/" + row.Get("path")) });
    EXPECT_NEAR(result.posteriors.at(0), std::stod(row.Get("p_tall")), 1e-3);
    EXPECT_NEAR(result.typicality, std::stod(row.Get("typicality")), 1e-6);
  }
}

/** Compares a model's results with those that were saved beside it. */
void
ExpectSavedResults(const Model & model, const Path & folder)
{
  const Table             expected = ParseTable(ReadTableText(folder / "posteriors.csv"), "path");
  const std::vector<Code> codes = ReadCodes(folder / "codes.csv");
  ASSERT_EQ(expected.rows.size(), 2U);
  for (std::size_t row = 0; row < expected.rows.size(); ++row)
  {
    const Table::Row &   saved = expected.rows[row];
    const Scan           scan{ "", OpenImage(folder / saved.Get("path")) };
    const Classification result = Classify(model, scan);
    EXPECT_EQ(result.label, saved.Get("predicted"));
    if (model.IsLabelled())
    {
      EXPECT_NEAR(result.posteriors.at(0), std::stod(saved.Get("p_tall")), 1e-3);
    }
    EXPECT_NEAR(result.typicality, std::stod(saved.Get("typicality")), 1e-6);

    const Code code = Encoder(model, model.FindPlanes(""), {}).Encode(Prepare(model.preparation, scan, {}).density, {});
    EXPECT_EQ(code.plane, codes[row].plane);
    EXPECT_LT((ToEigen(code.coordinates) - ToEigen(codes[row].coordinates)).norm(), 0.01);

    const Density decoded = ToDensity(Decode(model, codes[row], {}).image);
    const Density image = ToDensity(ReadImage(folder / "decoded" / Text("sample-000", row, ".nrrd")));
    EXPECT_LT(MassDifference(decoded, image), 1e-4);
    EXPECT_NEAR(decoded.total / image.total, 1, 1e-5);
  }
}

TEST_F(ModelFile, EveryVersionGivesWhatItGaveAlsoOnceSavedAgain)
{
  for (unsigned int version = 1; version <= ModelFormatVersion; ++version)
  {
    for (const char * name : { "mask", "reference-region", "rigid", "templates", "thick-slices", "unlabelled" })
    {
      const Path folder = Text(LOT_TEST_DATA "/models/", version, '/', name);
      SCOPED_TRACE(folder);
      const auto model = ReadModel(folder / "model.h5");
      ExpectSavedResults(*model, folder);
      WriteModel(*model, At("again.h5"));
      ExpectSavedResults(*ReadModel(At("again.h5")), folder);
    }
  }
}

/** Returns the scans that were saved beside a model, with their covariates. */
Cohort
ReadProbes(const Path & folder)
{
  Cohort probes;
  for (const Table::Row & row : ParseTable(ReadTableText(folder / "probes.csv"), "path").rows)
  {
    probes.push_back({ "", OpenImage(folder / row.Get("path")) });
    probes.back().covariates = { { "age", row.Get("age") }, { "site", row.Get("site") } };
  }
  return probes;
}

/** Checks that the values which `measure` gives for each probe are those in a saved table's columns. */
void
ExpectSavedColumns(const Path &                                             table,
                   const std::vector<std::string> &                         columns,
                   const std::function<std::vector<double>(const Scan &)> & measure)
{
  const Cohort probes = ReadProbes(table.parent_path());
  const Table  saved = ParseTable(ReadTableText(table), "path");
  ASSERT_EQ(probes.size(), 2U);
  for (std::size_t row = 0; row < probes.size(); ++row)
  {
    const std::vector<double> values = measure(probes[row]);
    for (std::size_t column = 0; column < columns.size(); ++column)
    {
      EXPECT_NEAR(values.at(column), std::stod(saved.rows.at(row).Get(columns[column])), 5e-3)
        << table << ' ' << columns[column];
    }
  }
}

TEST(ModelFormat, SavedModelsGiveTheDeviationsThatTheyGave)
{
  for (unsigned int version = 2; version <= ModelFormatVersion; ++version)
  {
    for (const char * name :
         { "mask", "numbers", "reference-region", "rigid", "templates", "thick-slices", "unlabelled" })
    {
      const Path          folder = Text(LOT_TEST_DATA "/models/", version, '/', name);
      const auto          model = ReadModel(folder / "model.h5");
      const DeviationTest test(model, { model->IsLabelled() ? "wide" : "" });
      ExpectSavedColumns(
        folder / "deviations.csv", { "p", "x", "y", "z", "peak_statistic", "threshold" }, [&](const Scan & scan) {
          const Cluster found = test.Measure(scan, {}).first.strongest;
          return std::vector{ found.p,       found.peak[0],       found.peak[1],
                              found.peak[2], found.peakStatistic, test.GetThreshold() };
        });
    }
  }
}

TEST(ModelFormat, ASavedModelOfNumbersGivesTheIntervalsThatItGave)
{
  for (unsigned int version = 2; version <= ModelFormatVersion; ++version)
  {
    const Path folder = Text(LOT_TEST_DATA "/models/", version, "/numbers");
    const auto model = ReadModel(folder / "model.h5");
    ExpectSavedColumns(
      folder / "predictions.csv", { "predicted", "low", "high", "typicality" }, [&](const Scan & scan) {
        const Classification result = Classify(*model, scan);
        return std::vector{ result.number.value, result.number.low, result.number.high, result.typicality };
      });
  }
}

TEST(ModelFormat, ControlsMustFitTheGrid)
{
  Model model = Fit(MakeBars(16, 1));
  CheckConsistency(model);
  model.controls.at(0).spreads.pop_back();
  EXPECT_TRUE(FailsWith([&] { CheckConsistency(model); }, "controls' spreads"));
}

TEST_F(ModelFile, FramesOfTheFirstVersionKeepEqualWeights)
{
  const Path folder = LOT_TEST_DATA "/models/1/frames";
  const auto model = ReadModel(folder / "model.h5");
  ExpectSavedResults(*model, folder);
  WriteModel(*model, At("again.h5"));
  ExpectSavedResults(*ReadModel(At("again.h5")), folder);
  EXPECT_NE(ReadImage(folder / "probe-0.nrrd", model->preparation.options.read).values,
            ReadImage(folder / "probe-0.nrrd", { { 1, 0 } }).values);
}

TEST_F(ModelFile, KeepsTheDefaultOfAnOptionThatIsNewerThanTheFile)
{
  MapOptions options;
  options.blur = 2;
  Archive::Write(At("old.h5"),
                 [&](Archive & archive) { archive.Transfer("options", { FindOption(Declare(options), "blur") }); });
  MapOptions read;
  Archive::Read(At("old.h5"), [&](Archive & archive) { archive.Transfer("options", Declare(read)); });
  EXPECT_EQ(ToText(read), ToText(options));
}

#ifndef _WIN32
TEST_F(ModelFile, OpensWhileAnotherProcessLocksIt)
{
  const int file = open(At("model.h5").c_str(), O_RDWR);
  ASSERT_EQ(flock(file, LOCK_EX), 0);
  EXPECT_EQ(ReadModel(At("model.h5"))->labels, m_Model.labels);
  close(file);
}
#endif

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
