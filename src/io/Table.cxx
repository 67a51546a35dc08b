#include "io/Table.h"

#include "io/CsvWriter.h"
#include "model/Cohort.h"
#include "transport/OptionKinds.h"

#define CSV_IO_NO_THREAD
#include <limits>
#include <libfccp/csv.h>

#include <fstream>

namespace itk::lot
{
namespace
{
/** The library's reader wants the columns counted at compile time, so this drives its line and quoting parts. */
template <char VDelimiter>
std::vector<std::string>
SplitCells(std::string line)
{
  using Quoting = io::double_quote_escape<VDelimiter, '"'>;
  using Trimming = io::trim_chars<' ', '\t'>;
  std::vector<std::string> cells;
  for (char * rest = line.data(); rest != nullptr;)
  {
    char * begin = nullptr;
    char * end = nullptr;
    io::detail::chop_next_column<Quoting>(rest, begin, end);
    Trimming::trim(begin, end);
    Quoting::unescape(begin, end);
    Trimming::trim(begin, end);
    cells.emplace_back(begin, end);
  }
  return cells;
}

bool
IsMissing(const std::string & cell)
{
  return cell == "n/a" || cell == "N/A" || cell == "NA" || cell == "#N/A" || cell == "NaN" || cell == "nan" ||
         Canonical(cell).empty();
}

Table
MakeTable(const std::vector<Record> & records, std::size_t headerRow, char delimiter)
{
  Table                    table{ records[headerRow].cells, {} };
  std::vector<std::string> keys(table.headers.size());
  std::transform(table.headers.begin(), table.headers.end(), keys.begin(), Canonical);
  for (std::size_t index = headerRow + 1; index < records.size(); ++index)
  {
    const std::vector<std::string> & cells = records[index].cells;
    Table::Row & row = table.rows.emplace_back(Table::Row{ records[index].line, delimiter, {}, {} });
    for (std::size_t column = 0; column < cells.size(); ++column)
    {
      if (column >= keys.size() && !cells[column].empty())
      {
        row.problem =
          Text("it has more cells than the header; put quotation marks round a cell that holds a '", delimiter, "'");
      }
      else if (column < keys.size() && !keys[column].empty() &&
               row.cells.emplace(keys[column], RemoveFormulaGuard(cells[column])).first->second !=
                 RemoveFormulaGuard(cells[column]))
      {
        Fail("two columns are named ",
             table.headers[column],
             ", and row ",
             row.line,
             " has different values in them; rename one");
      }
    }
  }
  return table;
}
} // namespace

std::vector<Record>
ParseRecords(const std::string & text, char delimiter)
{
  const auto split = delimiter == ',' ? SplitCells<','> : delimiter == ';' ? SplitCells<';'> : SplitCells<'\t'>;
  // Excel on a Mac can end its lines with a carriage return alone.
  std::string lines = text;
  if (lines.find('\n') == std::string::npos)
  {
    std::replace(lines.begin(), lines.end(), '\r', '\n');
  }
  io::LineReader      reader("table", lines.data(), lines.data() + lines.size());
  std::vector<Record> records;
  while (const char * start = reader.next_line())
  {
    Record      record{ reader.get_file_line(), {} };
    std::string line = start;
    // A quoted cell may run over several lines.
    for (auto quotes = std::count(line.begin(), line.end(), '"'); quotes % 2 == 1;)
    {
      const char * next = reader.next_line();
      if (next == nullptr)
      {
        Fail("row ", record.line, " has a quotation mark that is never closed");
      }
      quotes += std::count(next, next + std::strlen(next), '"');
      line.append("\n").append(next);
    }
    record.cells = split(line);
    if (std::any_of(record.cells.begin(), record.cells.end(), [](const std::string & cell) { return !cell.empty(); }))
    {
      records.push_back(std::move(record));
    }
  }
  return records;
}

std::string
Table::Row::Get(const std::string & header) const
{
  const auto found = cells.find(Canonical(header));
  return found == cells.end() || IsMissing(found->second) ? "" : found->second;
}

std::string
Table::Row::GetNumber(const std::string & header) const
{
  std::string       text = Get(header);
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos || (delimiter != ';' && text.size() - comma == 4))
  {
    return text;
  }
  const std::string pointed = std::string(text).replace(comma, 1, ".");
  return ParseNumber<double>(pointed) ? pointed : text;
}

bool
Table::Has(const std::string & header) const
{
  return std::any_of(headers.begin(), headers.end(), [key = Canonical(header)](const std::string & each) {
    return Canonical(each) == key;
  });
}

void
Table::Require(const std::string & header) const
{
  if (!Has(header))
  {
    Fail("the table has no column named ", header, "; its columns are ", ListNames(headers));
  }
}

Table
ParseTable(const std::string & text, const std::string & header, const std::string & option)
{
  if (text.rfind("PK\x03\x04", 0) == 0)
  {
    Fail("this is a workbook or an archive, not a table; save it as \"CSV UTF-8\"");
  }
  Canonical(text);
  std::optional<Table>     best;
  std::vector<std::string> widest;
  for (const char delimiter : { ',', ';', '\t' })
  {
    const std::vector<Record> records = ParseRecords(text, delimiter);
    const auto                found = std::find_if(records.begin(), records.end(), [&](const Record & record) {
      return Table{ record.cells, {} }.Has(header);
    });
    if (found != records.end() && (!best || found->cells.size() > best->headers.size()))
    {
      best = MakeTable(records, found - records.begin(), delimiter);
    }
    widest = !records.empty() && records[0].cells.size() > widest.size() ? records[0].cells : widest;
  }
  if (!best)
  {
    Fail("the table has no column named ",
         header,
         option.empty() ? "" : "; name another with " + option,
         ". Its first row is: ",
         ListNames(widest).substr(0, 300));
  }
  return *best;
}

std::string
ReadTableText(const Path & path)
{
  constexpr std::uintmax_t mostBytes = 1 << 28;
  std::ifstream            file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path))
  {
    Fail("there is no such file, or it cannot be opened");
  }
  if (std::filesystem::file_size(path) > mostBytes)
  {
    Fail("this is too large to be a table");
  }
  return { std::istreambuf_iterator<char>(file), {} };
}
} // namespace itk::lot
