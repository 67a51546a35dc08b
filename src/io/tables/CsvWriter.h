#ifndef lot_io_tables_CsvWriter_h
#define lot_io_tables_CsvWriter_h

#include <string>
#include <vector>

namespace itk::lot
{
/** Builds a CSV file. Text stays text when a spreadsheet opens it. */
class CsvWriter
{
public:
  explicit CsvWriter(const std::vector<std::string> & headers);

  CsvWriter &
  Add(const std::string & text);
  /** Text that may be a number, whose minus sign then needs no guard. */
  CsvWriter &
  AddTextOrNumber(const std::string & text);
  /** NaN leaves the cell empty. */
  CsvWriter &
  Add(double number, int digits = 9);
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
