#ifndef lot_io_tables_Table_h
#define lot_io_tables_Table_h

#include "io/output/StagedOutput.h"
#include "io/tables/Records.h"

#include <map>
#include <memory>

namespace itk::lot
{
constexpr std::size_t MostTableRows = 1'000'000;

/** A spreadsheet as people save it. Headers match in any letter case. */
struct Table
{
  struct Column
  {
    std::size_t index{};
    /** The decimal mark of its numbers, or zero if that cannot be told. */
    char decimalMark{};
  };
  /** By canonical header. */
  using Columns = std::map<std::string, Column>;

  struct Row
  {
    unsigned int                   line{};
    std::vector<std::string>       cells;
    std::string                    problem;
    std::shared_ptr<const Columns> columns;

    /** Empty if the cell is, or says that its value is missing. */
    std::string
    Get(const std::string & header) const;
    /** The same, with a number spelt as ParseNumber takes it, unless it could mean two. */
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

/** The header row is the first that has this header, with commas, semicolons or tabs between its cells. With no
 * header, it is the first of all. The option, if any, is the way to name another. A table with too many rows is refused
 * before any is stored. */
Table
ParseTable(const std::string & text,
           const std::string & header,
           const std::string & option = {},
           std::size_t         mostRows = MostTableRows);

std::string
ReadTableText(const Path & path);
} // namespace itk::lot

#endif
