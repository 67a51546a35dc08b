#ifndef lot_io_Table_h
#define lot_io_Table_h

#include "io/StagedOutput.h"

#include <map>
#include <vector>

namespace itk::lot
{
struct Record
{
  /** Where it starts in the file, counted from one. */
  unsigned int             line{};
  std::vector<std::string> cells;
};

/** The records of delimited text that are not empty, with their cells unquoted and trimmed. */
std::vector<Record>
ParseRecords(const std::string & text, char delimiter);

/** A spreadsheet as people save it. Headers match in any letter case. */
struct Table
{
  struct Row
  {
    unsigned int line{};
    char         delimiter{};
    /** By canonical header. */
    std::map<std::string, std::string> cells;
    std::string                        problem;

    /** Empty if the cell is, or says that its value is missing. */
    std::string
    Get(const std::string & header) const;
    /** The same, with a decimal comma made a point unless it could be separating thousands. */
    std::string
    GetNumber(const std::string & header) const;
  };

  /** As they were written. */
  std::vector<std::string> headers;
  std::vector<Row>         rows;

  bool
  Has(const std::string & header) const;
  /** Throws, listing the headers, if there is no such one. */
  void
  Require(const std::string & header) const;
};

/** The header row is the first that has this header, with commas, semicolons or tabs between its cells. The option,
 * if any, is the way to name another. */
Table
ParseTable(const std::string & text, const std::string & header, const std::string & option = {});

std::string
ReadTableText(const Path & path);
} // namespace itk::lot

#endif
