#include "io/tables/CodeTable.h"

#include "base/Error.h"
#include "base/Wording.h"
#include "cohort/Labels.h"
#include "cohort/Spelling.h"
#include "io/tables/CsvWriter.h"
#include "io/tables/Table.h"

#include <cmath>
#include <set>

namespace itk::lot
{
namespace
{
template <typename TNumber>
TNumber
ReadNumber(const Table::Row & row, const std::string & header, const char * whenEmpty)
{
  const std::string text = row.GetNumber(header);
  const auto        number = ParseNumber<TNumber>(text.empty() ? whenEmpty : LabelKey(text));
  if (!row.problem.empty())
  {
    Fail("row ", row.line, ": ", row.problem);
  }
  if (!number || !std::isfinite(*number))
  {
    Fail("row ",
         row.line,
         ": its ",
         header,
         " must be a ",
         std::is_integral_v<TNumber> ? "whole" : "plain",
         " number, not \"",
         text,
         '"');
  }
  return *number;
}

/** The header of each component, counted from one. An unknown header is refused, since it may be meant for one. */
std::map<std::size_t, std::string>
FindCoordinates(const Table & table)
{
  // The last two are what pandas calls the column of row numbers.
  const std::set<std::string>        others{ "plane", "total", "path", "plane_label", "", "unnamed:0" };
  std::map<std::size_t, std::string> coordinates;
  std::vector<std::string>           unknown;
  for (const std::string & header : table.headers)
  {
    const std::string key = WithoutPunctuation(header);
    const std::size_t component = key[0] == 'z' ? ParseNumber<std::uint16_t>(key.substr(1)).value_or(0) : 0;
    if (component == 0 && !others.contains(Canonical(header)))
    {
      unknown.push_back(header);
    }
    if (component > 0 && !coordinates.emplace(component, header).second)
    {
      Fail("the columns ", coordinates[component], " and ", header, " are the same coordinate; remove one");
    }
  }
  if (!unknown.empty())
  {
    Fail("these columns are not known: ", ListNames(unknown), "; remove them, or name them total, z_1, z_2 and so on");
  }
  return coordinates;
}
} // namespace

std::string
FormatCodes(const std::vector<CodeRow> & rows)
{
  std::size_t components = 0;
  for (const CodeRow & row : rows)
  {
    components = std::max(components, row.code.coordinates.size());
  }
  std::vector<std::string> headers{ "path", "plane", "plane_label", "total" };
  for (std::size_t component = 1; component <= components; ++component)
  {
    headers.push_back(Text("z_", component));
  }
  CsvWriter table(headers);
  for (const CodeRow & row : rows)
  {
    std::vector<double> coordinates = row.code.coordinates;
    coordinates.resize(components, NAN);
    table.Add(row.path).Add(row.code.plane).Add(row.planeLabel).Add(row.code.total).Add(coordinates).EndRow();
  }
  return table.GetText();
}

std::vector<Code>
ReadCodes(const Path & path)
{
  return Concerning(path.string(), [&] {
    const Table       table = ParseTable(ReadTableText(path), "plane");
    const auto        coordinates = FindCoordinates(table);
    std::vector<Code> codes;
    for (const Table::Row & row : table.rows)
    {
      Code & code = codes.emplace_back(
        Code{ ReadNumber<unsigned int>(row, "plane", ""), {}, ReadNumber<double>(row, "total", "0") });
      for (const auto & [component, header] : coordinates)
      {
        if (!row.Get(header).empty())
        {
          code.coordinates.resize(component);
          code.coordinates.back() = ReadNumber<double>(row, header, "");
        }
      }
    }
    if (codes.empty())
    {
      Fail("the table has no rows");
    }
    return codes;
  });
}
} // namespace itk::lot
