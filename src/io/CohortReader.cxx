#include "io/CohortReader.h"

#include "io/Dicom.h"
#include "io/ImageFile.h"
#include "io/Table.h"
#include "transport/OptionKinds.h"

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
/** The voxels of an Analyze pair, which its header stands for. */
bool
HasHeaderBeside(const Path & path)
{
  Path plain = path.extension() == ".gz" ? Path(path).replace_extension() : path;
  return plain.extension() == ".img" && (fs::exists(plain.replace_extension(".hdr")) || fs::exists(plain += ".gz"));
}

void
AddFolder(const Path & folder, const std::string & label, const std::string & series, Cohort & cohort)
{
  std::vector<Path> entries(fs::directory_iterator(folder), {});
  std::sort(entries.begin(), entries.end());
  for (const Path & entry : entries)
  {
    const std::string name = entry.filename().string();
    if (name[0] == '.' || name == "__MACOSX" || HasHeaderBeside(entry))
    {
      continue;
    }
    if (fs::is_directory(entry) && label.empty() && !HoldsDicom(entry))
    {
      AddFolder(entry, name, series, cohort);
    }
    else if (fs::is_directory(entry) || HasImageEnding(entry))
    {
      cohort.push_back({ entry.string(), OpenImage(entry, series), label });
    }
  }
}
} // namespace

Cohort
ReadCohort(const Path & path, const TableOptions & options, Notes & notes)
{
  const bool isFolder = fs::is_directory(path);
  if (isFolder && fs::exists(path / "cohort.csv"))
  {
    return ReadCohort(path / "cohort.csv", options, notes);
  }
  return Concerning(path.string(), [&] {
    Cohort cohort;
    if (isFolder ? HoldsDicom(path) : HasImageEnding(path))
    {
      cohort.push_back({ path.string(), OpenImage(path, options.series) });
    }
    else if (isFolder)
    {
      AddFolder(path, "", options.series, cohort);
    }
    else
    {
      cohort = ParseCohortTable(ReadTableText(path), path.parent_path(), options, notes);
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
    TextOption(
      "series", "Which series of a DICOM folder: its number, its UID or part of its description", options.series),
  };
}
} // namespace itk::lot
