#include "io/CohortReader.h"

#include "io/ImageFile.h"
#include "io/Table.h"
#include "transport/Error.h"

#include <algorithm>
#include <fstream>

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
Cohort
ReadTable(const Path & path)
{
  std::ifstream             file(path, std::ios::binary);
  const std::vector<Record> records = ParseRecords({ std::istreambuf_iterator<char>(file), {} }, ',');
  if (records.empty() || std::count(records[0].cells.begin(), records[0].cells.end(), "path") == 0)
  {
    Fail("the table has no column named path");
  }
  Cohort cohort;
  for (std::size_t row = 1; row < records.size(); ++row)
  {
    std::map<std::string, std::string> cells;
    for (std::size_t column = 0; column < std::min(records[0].cells.size(), records[row].cells.size()); ++column)
    {
      cells[records[0].cells[column]] = RemoveFormulaGuard(records[row].cells[column]);
    }
    cohort.push_back(
      { cells["path"], OpenImage(path.parent_path() / cells["path"]), cells["label"], cells["subject"], cells });
  }
  return cohort;
}

void
AddFolder(const Path & folder, const std::string & label, Cohort & cohort)
{
  std::vector<Path> entries(fs::directory_iterator(folder), {});
  std::sort(entries.begin(), entries.end());
  for (const Path & entry : entries)
  {
    if (fs::is_directory(entry) && label.empty())
    {
      AddFolder(entry, entry.filename().string(), cohort);
    }
    else if (HasImageEnding(entry))
    {
      cohort.push_back({ entry.string(), OpenImage(entry), label });
    }
  }
}
} // namespace

Cohort
ReadCohort(const Path & path)
{
  Cohort cohort;
  Concerning(path.string(), [&] {
    if (!fs::exists(path))
    {
      Fail("there is no such file or folder");
    }
    if (fs::is_directory(path) && !fs::exists(path / "cohort.csv"))
    {
      AddFolder(path, "", cohort);
    }
    else
    {
      cohort = ReadTable(fs::is_directory(path) ? path / "cohort.csv" : path);
    }
    if (cohort.empty())
    {
      Fail("there are no images in it");
    }
  });
  return cohort;
}
} // namespace itk::lot
