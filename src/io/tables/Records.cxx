#include "io/tables/Records.h"

#include "base/Error.h"

#include <itksys/SystemTools.hxx>
#include <tao/pegtl.hpp>

#include <algorithm>

namespace itk::lot
{
namespace
{
namespace peg = tao::pegtl;

constexpr std::size_t MostColumns = 100'000;

using Input = peg::memory_input<peg::tracking_mode::lazy>;

/** Excel on a Mac can end its lines with a carriage return alone. */
struct LineEnd : peg::sor<peg::string<'\r', '\n'>, peg::one<'\r', '\n'>>
{};

/** RFC 4180, and the unquoted text that programs write beside it. */
template <char VDelimiter>
struct Grammar
{
  using Quote = peg::one<'"'>;
  using Delimiter = peg::one<VDelimiter>;
  using Blanks = peg::star<peg::not_at<Delimiter>, peg::blank>;
  using CellEnd = peg::at<peg::sor<Delimiter, LineEnd, peg::eof>>;

  using QuotedText = peg::star<peg::sor<peg::not_one<'"'>, peg::two<'"'>>>;
  using QuotedCell = peg::seq<Blanks, Quote, QuotedText, Quote, Blanks, CellEnd>;

  /** Such as the start of `"large" cyst`, which divides in the same way whether or not its marks are text. */
  using QuotedWords = peg::seq<Quote, peg::star<peg::not_one<'"', VDelimiter, '\r', '\n'>>, Quote>;
  using PlainCell =
    peg::seq<Blanks, peg::sor<peg::not_at<Quote>, QuotedWords>, peg::star<peg::not_one<VDelimiter, '\r', '\n'>>>;
};

std::string_view
Trim(std::string_view text)
{
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/** The text that the rule matches, which is then passed. */
template <typename TRule>
std::optional<std::string_view>
Take(Input & input)
{
  const char * start = input.current();
  if (!peg::parse<TRule, peg::nothing, peg::normal, peg::apply_mode::nothing, peg::rewind_mode::required>(input))
  {
    return std::nullopt;
  }
  return std::string_view(start, input.current() - start);
}

template <char VDelimiter>
std::string
TakeCell(Input & input, unsigned int line)
{
  if (const auto padded = Take<typename Grammar<VDelimiter>::QuotedCell>(input))
  {
    const std::string_view quoted = Trim(*padded);
    std::string            cell(Trim(quoted.substr(1, quoted.size() - 2)));
    itksys::SystemTools::ReplaceString(cell, "\"\"", "\"");
    itksys::SystemTools::ReplaceString(cell, "\r\n", "\n");
    return cell;
  }
  if (const auto plain = Take<typename Grammar<VDelimiter>::PlainCell>(input))
  {
    return std::string(Trim(*plain));
  }
  Fail("row ",
       line,
       " has a cell that starts with a quotation mark but does not end with one; close it or remove it, and double "
       "any within the cell");
}

/** Moves the line past the record's, and returns its cellsInEachLine. */
std::size_t
CountLines(std::string_view record, char delimiter, unsigned int & line)
{
  const unsigned int firstLine = line;
  std::size_t        fewest = record.size() + 1;
  std::size_t        most = 0;
  for (Input input(record.data(), record.size(), ""); !input.empty(); Take<LineEnd>(input), ++line)
  {
    if (const auto text = Take<peg::plus<peg::not_one<'\r', '\n'>>>(input))
    {
      const std::size_t cells = 1 + std::count(text->begin(), text->end(), delimiter);
      fewest = std::min(fewest, cells);
      most = std::max(most, cells);
    }
  }
  return line > firstLine + 1 && fewest == most ? most : 0;
}

template <char VDelimiter>
void
Visit(const std::string & text, const std::function<bool(const Record &)> & visit)
{
  Input input(text.data(), text.size(), "");
  Take<peg::utf8::bom>(input);
  Record record;
  for (unsigned int line = 1; !input.empty();)
  {
    const char * start = input.current();
    record.line = line;
    record.cells.assign(1, TakeCell<VDelimiter>(input, line));
    while (Take<peg::one<VDelimiter>>(input))
    {
      if (record.cells.size() == MostColumns)
      {
        Fail("row ", line, " has more than ", MostColumns, " cells; keep only the columns that are needed");
      }
      record.cells.push_back(TakeCell<VDelimiter>(input, line));
    }
    Take<LineEnd>(input);
    record.cellsInEachLine = CountLines(std::string_view(start, input.current() - start), VDelimiter, line);
    const bool isEmpty = std::all_of(record.cells.begin(), record.cells.end(), std::mem_fn(&std::string::empty));
    if (!isEmpty && !visit(record))
    {
      return;
    }
  }
}
} // namespace

void
VisitRecords(const std::string & text, char delimiter, const std::function<bool(const Record &)> & visit)
{
  switch (delimiter)
  {
    case ';':
      return Visit<';'>(text, visit);
    case '\t':
      return Visit<'\t'>(text, visit);
    default:
      return Visit<','>(text, visit);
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
  return peg::parse<peg::until<peg::eof, peg::utf8::not_one<0>>>(Input(text.data(), text.size(), ""));
}
} // namespace itk::lot
