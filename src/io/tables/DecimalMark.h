#ifndef lot_io_tables_DecimalMark_h
#define lot_io_tables_DecimalMark_h

#include <string>

namespace itk::lot
{
/** Gathers what cells show of their decimal mark. "0,812" and "1.234,5" show a comma, but "1,234" shows nothing. */
class DecimalMarkEvidence
{
public:
  void
  Add(const std::string & cell);

  /** For a column of the table: a point, a comma, or zero if it cannot be told. */
  char
  Decide(const DecimalMarkEvidence & table, char delimiter) const;

private:
  bool m_ShowsPoint{};
  bool m_ShowsComma{};
  bool m_GroupsByPoints{};
  bool m_HasDoubtfulPoint{};
  bool m_HasDoubtfulComma{};
};

/** A number with a decimal point and no separators of thousands. Other text is returned as it is. If the mark is zero,
 * a number that could mean two does not parse: "1,234" is left so, and "1.234" gets a question mark. */
std::string
RespellNumber(const std::string & cell, char decimalMark);
} // namespace itk::lot

#endif
