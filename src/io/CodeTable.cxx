#include "io/CodeTable.h"

#include "io/Table.h"
#include "transport/OptionKinds.h"

namespace itk::lot
{
namespace
{
template <typename TNumber>
TNumber
ReadNumber(const Table::Row & row, const std::string & header, const char * whenEmpty)
{
  const std::string text = row.GetNumber(header);
  const auto        number = ParseNumber<TNumber>(text.empty() ? whenEmpty : text);
  if (!number || !row.problem.empty())
  {
    Fail("row ",
         row.line,
         ": ",
         row.problem.empty() ? Text("its ", header, " must be a number, not \"", text, '"') : row.problem);
  }
  return *number;
}
} // namespace

std::vector<Code>
ReadCodes(const Path & path)
{
  return Concerning(path.string(), [&] {
    const Table       table = ParseTable(ReadTableText(path), "plane");
    std::vector<Code> codes;
    for (const Table::Row & row : table.rows)
    {
      Code & code = codes.emplace_back(
        Code{ ReadNumber<unsigned int>(row, "plane", ""), {}, ReadNumber<double>(row, "total", "0") });
      for (const auto & cell : row.cells)
      {
        const std::size_t component =
          cell.first.rfind("z_", 0) == 0 ? ParseNumber<std::uint16_t>(cell.first.substr(2)).value_or(0) : 0;
        if (component > 0 && !row.Get(cell.first).empty())
        {
          code.coordinates.resize(std::max(component, code.coordinates.size()));
          code.coordinates[component - 1] = ReadNumber<double>(row, cell.first, "");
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
