#include "io/tables/CohortReader.h"

#include "base/OptionKinds.h"
#include "cohort/Columns.h"
#include "cohort/Labels.h"
#include "io/images/ImageFile.h"
#include "io/tables/Volumes.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
/** The headers under which cohorts name their subjects, without punctuation, with the surest first. */
constexpr std::array SubjectHeaders{ "participantid", "subjectid", "rid",         "ptid", "patientid",
                                     "subjid",        "subid",     "participant", "subj", "patient" };

/** Text and headers in turn, starting with text. */
std::vector<std::string>
SplitPattern(const std::string & pattern)
{
  if (!pattern.contains('{'))
  {
    return { "", pattern, "" };
  }
  std::vector<std::string> parts(1);
  for (const char letter : pattern)
  {
    letter == (parts.size() % 2 == 1 ? '{' : '}') ? parts.push_back({}) : parts.back().push_back(letter);
  }
  return parts;
}

/** Only the usual header may be absent. */
std::string
FindColumn(const Table & table, const std::string & header, const std::string & usual)
{
  if (header != usual)
  {
    table.Require(header);
  }
  return Canonical(header);
}

std::vector<std::string>
ListSubjects(const Table & table, const std::string & header)
{
  std::vector<std::string> subjects;
  for (const Table::Row & row : table.rows)
  {
    if (const std::string subject = row.Get(header); !subject.empty())
    {
      subjects.push_back(SubjectKey(subject));
    }
  }
  return subjects;
}

std::string
FindSubjectColumn(const Table & table, const TableOptions & options, Notes & notes)
{
  std::string column = FindColumn(table, options.subjectColumn, TableOptions().subjectColumn);
  if (table.Has(column))
  {
    return column;
  }
  std::vector<std::string> candidates;
  for (const std::string usual : SubjectHeaders)
  {
    for (const std::string & header : table.headers)
    {
      if (WithoutPunctuation(header) != usual)
      {
        continue;
      }
      const std::vector<std::string> subjects = ListSubjects(table, header);
      const std::size_t              people = std::set(subjects.begin(), subjects.end()).size();
      const bool                     repeats = people < subjects.size();
      // With two values, it tells patients from controls.
      if (usual == "patient" && repeats && people <= 2)
      {
        continue;
      }
      if (repeats)
      {
        notes.push_back(Text("The column ", header, " repeats, so it is taken for the subject."));
        return header;
      }
      candidates.push_back(header);
    }
  }
  // Even if none repeats here, one may recur in a table of test scans.
  return candidates.empty() ? column : candidates[0];
}

/** A column of whole numbers with gaps is often saved as 3.0. */
std::string
ReadSeries(const Table::Row & row, const std::string & usual)
{
  const std::string series = row.Get("series");
  if (series.empty())
  {
    return usual;
  }
  return ParseNumber<double>(series) ? SubjectKey(series) : series;
}

/** A table made on Windows has backslashes. */
Path
Locate(const Path & folder, std::string path)
{
  if (std::error_code ignored; !std::filesystem::exists(folder / path, ignored))
  {
    std::ranges::replace(path, '\\', '/');
  }
  return folder / path;
}

Scan
OpenRow(const Table::Row &               row,
        const std::vector<std::string> & pattern,
        const Path &                     folder,
        const std::string &              series)
{
  Scan scan;
  scan.problem = row.problem;
  for (std::size_t index = 0; index < pattern.size(); ++index)
  {
    scan.name += index % 2 == 0 ? pattern[index] : row.Get(pattern[index]);
    if (index % 2 == 1 && row.Get(pattern[index]).empty())
    {
      scan.problem = Text("it has no ", pattern[index]);
    }
  }
  scan.image = OpenImage(Locate(folder, scan.name), ReadSeries(row, series));
  return scan;
}

Cohort
OpenPaths(const Table & table, const TableOptions & options, const Path & folder)
{
  const std::vector<std::string> pattern = SplitPattern(options.pathColumn);
  for (std::size_t index = 1; index < pattern.size(); index += 2)
  {
    table.Require(pattern[index]);
  }
  Cohort cohort;
  for (const Table::Row & row : table.rows)
  {
    cohort.push_back(OpenRow(row, pattern, folder, options.series));
  }
  return cohort;
}

Cohort
OpenVolumeForEachRow(const Table & table, const TableOptions & options)
{
  if (table.Has(options.pathColumn) || options.pathColumn != TableOptions().pathColumn)
  {
    Fail("the table has paths, so it cannot take its scans from --images too; leave out one or the other");
  }
  Cohort cohort = OpenVolumes(options.images);
  if (cohort.size() != table.rows.size())
  {
    Fail("it has ",
         table.rows.size(),
         " rows below its first, which must hold the headers, but ",
         options.images,
         " has ",
         cohort.size(),
         " volumes; there must be one row for each, in the same order");
  }
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    cohort[row].problem = table.rows[row].problem;
  }
  return cohort;
}

void
TakeCells(const Table::Row & row, const Path & folder, Scan & scan)
{
  scan.line = row.line;
  scan.folder = folder.string();
  scan.mask = row.Get("mask").empty() ? nullptr : OpenImage(Locate(folder, row.Get("mask")));
  if (const std::string text = row.GetNumber("fwhm"); !text.empty())
  {
    scan.fwhm = ParseNumber<double>(text).value_or(0);
    if (!(scan.fwhm > 0 && scan.fwhm < 100))
    {
      scan.fwhm = 0;
      scan.problem = Text("its fwhm must be a number between 0 and 100, not ", text);
    }
  }
  for (const auto & column : *row.columns)
  {
    scan.covariates[column.first] = row.GetNumber(column.first);
  }
  if (IsSynthetic(scan) && scan.image)
  {
    // It was made from scans that were already in SUV, or already a mean of frames.
    scan.image = TakeAsItIs(scan.image);
  }
}
} // namespace

Path
LocateCell(const Scan & scan, const std::string & cell)
{
  return Locate(scan.folder, cell);
}

Cohort
ParseCohortTable(const std::string &        text,
                 const Path &               folder,
                 const TableOptions &       options,
                 Notes &                    notes,
                 std::size_t                mostRows,
                 std::vector<std::string> * headers)
{
  const bool  hasPaths = options.images.empty();
  const Table table = ParseTable(text,
                                 hasPaths ? SplitPattern(options.pathColumn)[1] : "",
                                 Text("--path-column, or give a 4D file with --images"),
                                 mostRows);
  if (headers != nullptr)
  {
    headers->insert(headers->end(), table.headers.begin(), table.headers.end());
  }
  Cohort            cohort = hasPaths ? OpenPaths(table, options, folder) : OpenVolumeForEachRow(table, options);
  const std::string labels = FindColumn(table, options.labelColumn, TableOptions().labelColumn);
  const std::string subjects = FindSubjectColumn(table, options, notes);
  const bool        hasMasks =
    std::ranges::any_of(table.rows, [](const Table::Row & row) { return !row.Get("mask").empty(); });
  for (std::size_t index = 0; index < cohort.size(); ++index)
  {
    const Table::Row & row = table.rows[index];
    Scan &             scan = cohort[index];
    TakeCells(row, folder, scan);
    scan.label = row.Get(labels);
    scan.subject = row.Get(subjects);
    if (hasMasks && !scan.mask && scan.problem.empty())
    {
      scan.problem = "it has no mask, though others have";
    }
  }
  return cohort;
}
} // namespace itk::lot
