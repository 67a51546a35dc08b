#include "io/tables/CohortFolder.h"

#include "base/Error.h"
#include "io/dicom/Dicom.h"
#include "io/images/ImageFile.h"
#include "io/tables/SubjectFolders.h"

#include <itksys/SystemTools.hxx>

#include <algorithm>
#include <set>
#include <utility>

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
using Endings = std::set<std::string>;

const Endings Compressions{ ".gz", ".bz2", ".xz", ".zst", ".zip" };
/** Headers whose voxels are in another file. */
const Endings Headers{ ".hdr", ".mhd", ".nhdr" };
const Endings RawVoxels{ ".raw", ".zraw" };
/** The usual ones are here for when they are compressed in a way that cannot be read. */
const Endings OtherImages{ ".mgz",  ".mgh", ".par", ".rec",  ".head", ".brik", ".mif", ".mih", ".hv",  ".h33",
                           ".i33",  ".vtk", ".vti", ".mrc",  ".gipl", ".vff",  ".fdf", ".npy", ".npz", ".czi",
                           ".nd2",  ".lif", ".lsm", ".svs",  ".gif",  ".webp", ".jp2", ".pgm", ".ppm", ".raw",
                           ".zraw", ".nii", ".mnc", ".nrrd", ".mha",  ".dcm",  ".tif" };
const Endings Sidecars{ ".json", ".txt", ".md",  ".csv",  ".tsv",  ".xlsx", ".xml", ".yaml", ".yml",
                        ".html", ".pdf", ".log", ".bval", ".bvec", ".mat",  ".db",  ".ini" };

/** A file's name in lower case, without the ending of any compression. */
struct FileName
{
  explicit FileName(const Path & path)
  {
    Path name = itksys::SystemTools::LowerCase(path.filename().string());
    if (Compressions.contains(name.extension().string()))
    {
      name = name.stem();
    }
    stem = name.stem().string();
    ending = name.extension().string();
  }

  std::string stem;
  std::string ending;
};

bool
IsUnreadableImage(const Path & path)
{
  return !fs::is_directory(path) && !HasImageEnding(path) && OtherImages.contains(FileName(path).ending);
}

std::vector<Path>
ListVisible(const Path & folder)
{
  std::vector<Path> entries;
  for (const fs::directory_entry & entry : fs::directory_iterator(folder))
  {
    if (const std::string name = entry.path().filename().string(); name[0] != '.' && name != "__MACOSX")
    {
      entries.push_back(entry.path());
    }
  }
  std::ranges::sort(entries);
  return entries;
}

/** A few previews or conversions may lie among the slices, but a stray slice does not hide a folder of scans. */
bool
IsDicomFolder(const Path & folder)
{
  if (!fs::is_directory(folder) || !HoldsDicom(folder))
  {
    return false;
  }
  const std::vector<Path> entries = ListVisible(folder);
  const auto              others = std::count_if(entries.begin(), entries.end(), [](const Path & entry) {
    return (HasImageEnding(entry) || IsUnreadableImage(entry)) && !IsDicomFile(entry);
  });
  return others <= 1 || std::count_if(entries.begin(), entries.end(), IsDicomFile) >= others;
}

/** Subfolders, and one file for each image. The files that may or may not be scans are added to the unknown. */
std::vector<Path>
ListScans(const Path & folder, std::vector<std::string> & unknown)
{
  const std::vector<Path> entries = ListVisible(folder);
  std::set<std::string>   readable;
  std::set<std::string>   headers;
  bool                    namesRawVoxels = false;
  for (const Path & entry : entries)
  {
    const FileName name(entry);
    if (HasImageEnding(entry))
    {
      readable.insert(name.stem);
    }
    if (Headers.contains(name.ending))
    {
      headers.insert(name.stem);
      namesRawVoxels |= name.ending != ".hdr";
    }
  }
  std::vector<Path> scans;
  for (const Path & entry : entries)
  {
    const FileName name(entry);
    const bool     isVoxelsOfHeader =
      (name.ending == ".img" && headers.contains(name.stem)) || (namesRawVoxels && RawVoxels.contains(name.ending));
    // Such a file is the original of a conversion, or a sidecar.
    const bool hasReadableTwin = !HasImageEnding(entry) && readable.contains(name.stem);
    if (!fs::is_directory(entry) && (isVoxelsOfHeader || hasReadableTwin))
    {
      continue;
    }
    if (fs::is_directory(entry) || IsOneScan(entry))
    {
      scans.push_back(entry);
    }
    else if (!Sidecars.contains(name.ending))
    {
      unknown.push_back(entry.string());
    }
  }
  return scans;
}
} // namespace

bool
IsOneScan(const Path & path)
{
  if (fs::is_directory(path))
  {
    return IsDicomFolder(path);
  }
  return HasImageEnding(path) || IsUnreadableImage(path) || IsDicomFile(path);
}

Scan
OpenScan(const Path & path, const std::string & series)
{
  Scan scan{ path.string(), OpenImage(path, series) };
  if (IsUnreadableImage(path))
  {
    scan.problem = "its format cannot be read; convert it to NIfTI or NRRD, or move it away if it is not a scan";
  }
  return scan;
}

Cohort
ReadCohortFolder(const Path & folder, const std::string & series, Notes & notes)
{
  Cohort                   cohort;
  ScansByFolder            subfolders;
  std::vector<std::string> unknown;
  for (const Path & entry : ListScans(folder, unknown))
  {
    if (IsOneScan(entry))
    {
      cohort.push_back(OpenScan(entry, series));
      continue;
    }
    for (const Path & path : ListScans(entry, unknown))
    {
      cohort.emplace_back(OpenScan(path, series)).label = entry.filename().string();
      subfolders[cohort.back().label].push_back(path);
    }
  }
  if (AreSubjectFolders(subfolders))
  {
    for (Scan & scan : cohort)
    {
      scan.subject = std::exchange(scan.label, {});
    }
    notes.emplace_back(
      "Each subfolder holds one person, so its name is a subject, not a label. A table can give labels.");
  }
  if (!unknown.empty())
  {
    notes.push_back(Text("These files are in no known image format, and are left out: ", ListNames(unknown), '.'));
  }
  return cohort;
}
} // namespace itk::lot
