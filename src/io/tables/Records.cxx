#include "io/tables/Records.h"

#include "base/Error.h"
#include "io/tables/Cursor.h"

#include <itksys/SystemTools.hxx>
#include <utf8proc.h>

#include <algorithm>

namespace itk::lot
{
namespace
{
constexpr std::size_t      MostColumns = 100'000;
constexpr std::string_view Quote = "\"";
constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";

std::string_view
Trim(std::string_view text)
{
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/** Excel on a Mac can end its lines with a carriage return alone. */
void
SkipLineEnd(Cursor & cursor)
{
  cursor.SkipOneOf({ "\r\n", "\r", "\n" });
}

/** Passes a cell as RFC 4180 has it, from just after its opening mark. Returns nothing if it does not end as one. */
std::optional<std::string>
TakeQuotedCell(Cursor & cursor, std::string_view blanks, std::string_view cellEnds)
{
  std::string text(cursor.TakeUntil(Quote));
  while (cursor.Skip("\"\""))
  {
    text.append(Quote).append(cursor.TakeUntil(Quote));
  }
  const bool isClosed = cursor.Skip(Quote);
  cursor.TakeWhile(blanks);
  if (!isClosed || !cursor.TakeUntil(cellEnds).empty())
  {
    return std::nullopt;
  }
  std::string cell(Trim(text));
  itksys::SystemTools::ReplaceString(cell, "\r\n", "\n");
  return cell;
}

std::string
TakeCell(Cursor & cursor, char delimiter, unsigned int line)
{
  const std::string      cellEnds{ delimiter, '\r', '\n' };
  const std::string_view blanks = delimiter == '\t' ? " " : " \t";
  cursor.TakeWhile(blanks);
  if (Cursor ahead = cursor; ahead.Skip(Quote))
  {
    if (auto cell = TakeQuotedCell(ahead, blanks, cellEnds))
    {
      cursor = ahead;
      return *std::move(cell);
    }
  }
  // A cell such as `"large" cyst` divides in the same way whether or not its marks are text.
  const std::string_view plain = cursor.TakeUntil(cellEnds);
  if (plain.rfind(Quote) == 0)
  {
    Fail("row ",
         line,
         " has a cell that starts with a quotation mark but does not end with one; close it or remove it, and double "
         "any within the cell");
  }
  return std::string(Trim(plain));
}

/** Moves the line past the record's, and returns its cellsInEachLine. */
std::size_t
CountLines(std::string_view record, char delimiter, unsigned int & line)
{
  const unsigned int firstLine = line;
  std::size_t        fewest = record.size() + 1;
  std::size_t        most = 0;
  for (Cursor cursor(record); !cursor.IsAtEnd(); SkipLineEnd(cursor), ++line)
  {
    if (const std::string_view text = cursor.TakeUntil("\r\n"); !text.empty())
    {
      const std::size_t cells = 1 + std::count(text.begin(), text.end(), delimiter);
      fewest = std::min(fewest, cells);
      most = std::max(most, cells);
    }
  }
  return line > firstLine + 1 && fewest == most ? most : 0;
}
} // namespace

void
VisitRecords(const std::string & text, char delimiter, const std::function<bool(const Record &)> & visit)
{
  Cursor cursor(text);
  cursor.Skip(ByteOrderMark);
  Record record;
  for (unsigned int line = 1; !cursor.IsAtEnd();)
  {
    const std::string_view rest = cursor.GetRest();
    record.line = line;
    record.cells.assign(1, TakeCell(cursor, delimiter, line));
    while (cursor.Skip({ &delimiter, 1 }))
    {
      if (record.cells.size() == MostColumns)
      {
        Fail("row ", line, " has more than ", MostColumns, " cells; keep only the columns that are needed");
      }
      record.cells.push_back(TakeCell(cursor, delimiter, line));
    }
    SkipLineEnd(cursor);
    record.cellsInEachLine = CountLines(rest.substr(0, rest.size() - cursor.GetRest().size()), delimiter, line);
    const bool isEmpty = std::ranges::all_of(record.cells, std::mem_fn(&std::string::empty));
    if (!isEmpty && !visit(record))
    {
      return;
    }
  }
}

std::vector<Record>
ParseRecords(const std::string & text, char delimiter)
{
  std::vector<Record> records;
  VisitRecords(text, delimiter, [&](const Record & record) {
    records.push_back(record);
    return true;
  });
  return records;
}

bool
IsUtf8Text(const std::string & text)
{
  // With no buffer, this only checks and counts the letters.
  const auto * bytes = reinterpret_cast<const utf8proc_uint8_t *>(text.data());
  return !text.contains('\0') &&
         utf8proc_decompose(bytes, static_cast<utf8proc_ssize_t>(text.size()), nullptr, 0, UTF8PROC_STABLE) >= 0;
}
} // namespace itk::lot
