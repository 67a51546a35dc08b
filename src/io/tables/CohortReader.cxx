#include "io/tables/CohortReader.h"

#include "base/OptionKinds.h"
#include "io/tables/BidsFiles.h"
#include "io/tables/BidsTable.h"
#include "io/tables/CohortFolder.h"

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
/** An option that would choose or supply the scans must not be passed over. */
void
CheckSourceOptions(const TableOptions & options, bool isBids, bool isTable)
{
  if (!isBids && !(options.tracer.empty() && options.entities.empty()))
  {
    Fail("--tracer and --entities choose among the scans of a BIDS folder, which this is not");
  }
  if (!isTable && !options.images.empty())
  {
    Fail("--images gives the scans of a table, which this is not");
  }
}

Cohort
ReadBids(const Path &               root,
         TableOptions               options,
         Notes &                    notes,
         std::size_t                mostRows,
         std::vector<std::string> * headers)
{
  options.pathColumn = TableOptions().pathColumn;
  Cohort cohort = ParseCohortTable(TabulateBids(root, options, notes), root, options, notes, mostRows, headers);
  // The user has no file in which to look these rows up.
  for (Scan & scan : cohort)
  {
    scan.line = 0;
  }
  return cohort;
}
} // namespace

Cohort
ReadCohort(const Path &               path,
           const TableOptions &       options,
           Notes &                    notes,
           std::size_t                mostRows,
           std::vector<std::string> * headers)
{
  const bool isFolder = fs::is_directory(path);
  if (isFolder && fs::exists(path / "cohort.csv"))
  {
    return ReadCohort(path / "cohort.csv", options, notes, mostRows, headers);
  }
  return Concerning(path.string(), [&] {
    Cohort     cohort;
    const bool isBids = IsBidsRoot(path);
    const bool isOneScan = !isBids && IsOneScan(path);
    if (fs::exists(path))
    {
      CheckSourceOptions(options, isBids, !isFolder && !isOneScan);
    }
    if (isBids)
    {
      cohort = ReadBids(path, options, notes, mostRows, headers);
    }
    else if (isOneScan)
    {
      cohort.push_back(OpenScan(path, options.series));
    }
    else if (isFolder)
    {
      cohort = ReadCohortFolder(path, options.series, notes);
    }
    else
    {
      cohort = ParseCohortTable(ReadTableText(path), path.parent_path(), options, notes, mostRows, headers);
    }
    if (cohort.empty())
    {
      Fail("there are no images in it");
    }
    return cohort;
  });
}

std::vector<Option>
Declare(TableOptions & options)
{
  return {
    TextOption(
      "path-column", "The header of the paths, or a pattern such as {participant_id}/pet.nii", options.pathColumn),
    TextOption("label-column", "The header of the labels", options.labelColumn),
    TextOption("subject-column", "The header that tells which scans are of one person", options.subjectColumn),
    TextOption("series",
               "Which series of a DICOM folder: its number, its UID or whole words of its description",
               options.series),
    TextOption("tracer", "Which tracer of a BIDS folder: its trc entity or its TracerName", options.tracer),
    TextOption(
      "entities", "Which scans of a BIDS folder, by parts of their names such as ses-1,rec-ac", options.entities),
    TextOption("images", "A 4D file with a volume for each row of a table that has no paths", options.images),
  };
}
} // namespace itk::lot
