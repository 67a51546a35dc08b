#include "io/AtlasFile.h"

#include "base/Error.h"
#include "io/FileNames.h"
#include "io/images/ImageFile.h"
#include "io/tables/Table.h"

namespace itk::lot
{
namespace
{
std::map<double, std::string>
ReadRegionNames(const Path & path)
{
  const Table table = ParseTable(ReadTableText(path), "index");
  table.Require("name");
  std::map<double, std::string> names;
  for (const Table::Row & row : table.rows)
  {
    if (!row.problem.empty())
    {
      Fail("row ", row.line, ": ", row.problem);
    }
    const double label = ParseNumber<double>(row.GetNumber("index")).value_or(NAN);
    if (label != std::round(label))
    {
      Fail("row ", row.line, ": its index is \"", row.Get("index"), "\", but it must be a whole number");
    }
    if (names.emplace(label, row.Get("name")).first->second != row.Get("name"))
    {
      Fail("row ", row.line, ": the index ", row.Get("index"), " already has another name");
    }
  }
  return names;
}
} // namespace

Atlas
ReadAtlas(const Path & path)
{
  Atlas atlas{ ReadLabels(path) };
  for (const Path & named : { path, path.parent_path() / "dseg" })
  {
    if (const std::optional<Path> table = FindSibling(named, ".tsv"))
    {
      atlas.names = Concerning(table->string(), [&] { return ReadRegionNames(*table); });
      break;
    }
  }
  return atlas;
}
} // namespace itk::lot
