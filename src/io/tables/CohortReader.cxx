#include "io/tables/CohortReader.h"

#include "base/OptionKinds.h"
#include "io/tables/CohortFolder.h"

namespace itk::lot
{
namespace fs = std::filesystem;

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
    Cohort cohort;
    if (IsOneScan(path))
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
  };
}
} // namespace itk::lot
