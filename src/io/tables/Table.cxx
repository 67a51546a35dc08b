#include "io/tables/Table.h"

#include "base/Error.h"
#include "base/Wording.h"
#include "cohort/Spelling.h"
#include "io/tables/CsvWriter.h"
#include "io/tables/DecimalMark.h"

#include "itkMacro.h"

#include <algorithm>
#include <fstream>
#include <utility>

namespace itk::lot
{
namespace
{
constexpr std::uintmax_t MostBytes = 1 << 28;
constexpr std::size_t    MostCells = 20'000'000;
constexpr unsigned int   LastHeaderLine = 1000;

struct Heading
{
  Record record;
  char   delimiter{};
};

bool
IsMissing(const std::string & cell)
{
  return cell == "n/a" || cell == "N/A" || cell == "NA" || cell == "#N/A" || cell == "NaN" || cell == "nan" ||
         Canonical(cell).empty();
}

/** The delimiter is the one that gives the most headers. */
Heading
FindHeading(const std::string & text, const std::string & header, const std::string & option)
{
  Heading                  best;
  std::vector<std::string> firstRow;
  std::string              failure;
  for (const char delimiter : { ',', ';', '\t' })
  {
    bool       isFirst = true;
    const auto seek = [&](const Record & record) {
      if (std::exchange(isFirst, false) && record.cells.size() > firstRow.size())
      {
        firstRow = record.cells;
      }
      const bool isHeading = header.empty() || Table{ record.cells, {} }.Has(header);
      if (isHeading && record.cells.size() > best.record.cells.size())
      {
        best = { record, delimiter };
      }
      return !isHeading && record.line < LastHeaderLine;
    };
    try
    {
      VisitRecords(text, delimiter, seek);
    }
    catch (const ExceptionObject & error)
    {
      // Quoted cells look broken under the wrong delimiter.
      failure = Explain(error);
    }
  }
  if (best.delimiter != '\0')
  {
    return best;
  }
  if (firstRow.empty() && !failure.empty())
  {
    Fail(failure);
  }
  if (header.empty())
  {
    Fail("the table is empty");
  }
  constexpr std::size_t mostShown = 300;
  Fail("the table has no column named ",
       header,
       option.empty() ? "" : "; name another with " + option,
       ". Its first row is: ",
       ListNames(firstRow).substr(0, mostShown));
}

void
VisitRows(const std::string & text, const Heading & heading, const std::function<void(const Record &)> & visit)
{
  VisitRecords(text, heading.delimiter, [&](const Record & record) {
    if (record.line > heading.record.line)
    {
      visit(record);
    }
    return true;
  });
}

void
CheckRows(const std::string & text, const Heading & heading, std::size_t mostRows)
{
  const std::size_t width = heading.record.cells.size();
  std::size_t       rows = 0;
  VisitRows(text, heading, [&](const Record & record) {
    if (++rows > mostRows)
    {
      Fail("the table has more than ", mostRows, " rows, which is the most that can be used here; keep fewer");
    }
    if (rows * width > MostCells)
    {
      Fail("the table has more than ", MostCells, " cells; keep only the columns that are needed");
    }
    if (record.cellsInEachLine == width)
    {
      Fail("a quotation mark in row ",
           record.line,
           " joins lines that each look like a whole row; remove the mark, or the line breaks in its cell");
    }
  });
}

Table::Row
MakeRow(const Record & record, const Heading & heading)
{
  const std::size_t width = heading.record.cells.size();
  Table::Row        row{ record.line, std::vector<std::string>(width), {}, {} };
  for (std::size_t index = 0; index < record.cells.size(); ++index)
  {
    if (index < width)
    {
      row.cells[index] = RemoveFormulaGuard(record.cells[index]);
    }
    else if (!record.cells[index].empty())
    {
      row.problem = Text(
        "it has more cells than the header; put quotation marks round a cell that holds a '", heading.delimiter, "'");
    }
  }
  return row;
}

DecimalMarkEvidence
GatherEvidence(const Table & table)
{
  DecimalMarkEvidence evidence;
  for (const Table::Row & row : table.rows)
  {
    for (const std::string & cell : row.cells)
    {
      evidence.Add(cell);
    }
  }
  return evidence;
}

Table::Columns
IndexColumns(const Table & table, char delimiter)
{
  const DecimalMarkEvidence ofTable = GatherEvidence(table);
  Table::Columns            columns;
  for (std::size_t index = 0; index < table.headers.size(); ++index)
  {
    const std::string key = Canonical(table.headers[index]);
    if (key.empty())
    {
      continue;
    }
    Table::Column &     column = columns.emplace(key, Table::Column{ index }).first->second;
    DecimalMarkEvidence evidence;
    for (const Table::Row & row : table.rows)
    {
      if (row.cells[index] != row.cells[column.index])
      {
        Fail("two columns are named ",
             table.headers[index],
             ", and row ",
             row.line,
             " has different values in them; rename one");
      }
      evidence.Add(row.cells[index]);
    }
    column.decimalMark = evidence.Decide(ofTable, delimiter);
  }
  return columns;
}
} // namespace

std::string
Table::Row::Get(const std::string & header) const
{
  const auto found = columns->find(Canonical(header));
  return found == columns->end() || IsMissing(cells[found->second.index]) ? "" : cells[found->second.index];
}

std::string
Table::Row::GetNumber(const std::string & header) const
{
  const std::string text = Get(header);
  return text.empty() ? text : RespellNumber(text, columns->at(Canonical(header)).decimalMark);
}

bool
Table::Has(const std::string & header) const
{
  return std::ranges::any_of(headers,
                             [key = Canonical(header)](const std::string & each) { return Canonical(each) == key; });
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
ParseTable(const std::string & text, const std::string & header, const std::string & option, std::size_t mostRows)
{
  if (text.starts_with("PK\x03\x04"))
  {
    Fail("this is a workbook or an archive, not a table; save it as \"CSV UTF-8\"");
  }
  if (!IsUtf8Text(text))
  {
    Fail("the text is not UTF-8; save a table as \"CSV UTF-8\"");
  }
  const Heading heading = FindHeading(text, header, option);
  CheckRows(text, heading, mostRows);
  Table table{ heading.record.cells, {} };
  std::ranges::transform(table.headers, table.headers.begin(), RemoveFormulaGuard);
  VisitRows(text, heading, [&](const Record & record) { table.rows.push_back(MakeRow(record, heading)); });
  const auto columns = std::make_shared<const Table::Columns>(IndexColumns(table, heading.delimiter));
  for (Table::Row & row : table.rows)
  {
    row.columns = columns;
  }
  return table;
}

std::string
ReadTableText(const Path & path)
{
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path))
  {
    Fail("there is no such file, or it cannot be opened");
  }
  const std::uintmax_t bytes = std::filesystem::file_size(path);
  if (bytes > MostBytes)
  {
    Fail("this is too large to be a table");
  }
  std::string text(bytes, '\0');
  if (!file.read(text.data(), static_cast<std::streamsize>(bytes)))
  {
    Fail("the file could not be read to its end");
  }
  return text;
}
} // namespace itk::lot
