#include "io/Table.h"

#include "transport/OptionKinds.h"

#define CSV_IO_NO_THREAD
#include <limits>
#include <libfccp/csv.h>

#include <cmath>
#include <iomanip>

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
LooksLikeFormula(const std::string & text)
{
  const std::size_t start = text.find_first_not_of('\'');
  return start != std::string::npos && std::string("=+-@\t\r").find(text[start]) != std::string::npos;
}
} // namespace

std::vector<Record>
ParseRecords(const std::string & text, char delimiter)
{
  const auto     split = delimiter == ',' ? SplitCells<','> : delimiter == ';' ? SplitCells<';'> : SplitCells<'\t'>;
  io::LineReader reader("table", text.data(), text.data() + text.size());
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

CsvWriter::CsvWriter(const std::vector<std::string> & headers)
{
  for (const std::string & header : headers)
  {
    Add(header);
  }
  EndRow();
}

CsvWriter &
CsvWriter::Add(const std::string & text)
{
  const std::string guarded = LooksLikeFormula(text) ? "'" + text : text;
  if (guarded.find_first_of(",;\t\"\r\n") == std::string::npos)
  {
    m_Text += guarded + ',';
  }
  else
  {
    m_Text += Text(std::quoted(guarded, '"', '"'), ',');
  }
  return *this;
}

CsvWriter &
CsvWriter::Add(double number)
{
  m_Text += (std::isnan(number) ? "" : Text(std::setprecision(9), number)) + ',';
  return *this;
}

CsvWriter &
CsvWriter::Add(const std::vector<double> & numbers)
{
  for (const double number : numbers)
  {
    Add(number);
  }
  return *this;
}

void
CsvWriter::EndRow()
{
  m_Text.back() = '\n';
}

std::string
RemoveFormulaGuard(const std::string & cell)
{
  return LooksLikeFormula(cell) && cell[0] == '\'' ? cell.substr(1) : cell;
}
} // namespace itk::lot
