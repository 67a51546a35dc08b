#ifndef lot_report_SliceTable_h
#define lot_report_SliceTable_h

#include "io/tables/CsvWriter.h"
#include "report/Slice.h"

namespace itk::lot
{
/** A SliceTable holds the numbers behind pictures, with a line for each row of pixels. */
class SliceTable
{
public:
  /** No slice may be wider than the widest of these. */
  explicit SliceTable(const std::vector<Slice> & slices);

  void
  Add(const std::string & panel, const Slice & slice, const std::vector<float> & values);

  std::string
  GetText() const
  {
    return m_Table.GetText();
  }

private:
  std::size_t m_Columns;
  CsvWriter   m_Table;
};
} // namespace itk::lot

#endif
