#ifndef lot_io_tables_Records_h
#define lot_io_tables_Records_h

#include <functional>
#include <string>
#include <vector>

namespace itk::lot
{
struct Record
{
  /** Where it starts in the file, counted from one. */
  unsigned int             line{};
  std::vector<std::string> cells;
  /** If it runs over several lines that would have equally many cells were its quotation marks text, that number. */
  std::size_t cellsInEachLine{};
};

/** Gives the visitor each record that is not empty, with its cells unquoted and trimmed, until it returns false. The
 * delimiter is a comma, a semicolon or a tab. A quotation mark is text unless it starts a cell. */
void
VisitRecords(const std::string & text, char delimiter, const std::function<bool(const Record &)> & visit);

std::vector<Record>
ParseRecords(const std::string & text, char delimiter);

bool
IsUtf8Text(const std::string & text);
} // namespace itk::lot

#endif
