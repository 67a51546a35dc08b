#ifndef lot_io_Table_h
#define lot_io_Table_h

#include "io/StagedOutput.h"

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

/** Builds a CSV file. Text stays text when a spreadsheet opens it. */
class CsvWriter
{
public:
  explicit CsvWriter(const std::vector<std::string> & headers);

  CsvWriter &
  Add(const std::string & text);
  /** NaN leaves the cell empty. */
  CsvWriter &
  Add(double number);
  CsvWriter &
  Add(const std::vector<double> & numbers);
  void
  EndRow();

  const std::string &
  GetText() const
  {
    return m_Text;
  }

private:
  std::string m_Text;
};

/** Undoes the guard that CsvWriter puts before text that looks like a formula. */
std::string
RemoveFormulaGuard(const std::string & cell);
} // namespace itk::lot

#endif
