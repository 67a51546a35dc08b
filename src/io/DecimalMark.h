#ifndef lot_io_DecimalMark_h
#define lot_io_DecimalMark_h

#include <string>

namespace itk::lot
{
/** Gathers what cells show of their decimal mark. "0,812" and "1.234,5" show a comma, but "1,234" shows nothing. */
class DecimalMarkEvidence
{
public:
  void
  Add(const std::string & cell);

  /** A point or a comma. Zero if they contradict each other, and the usual one if they show nothing. */
  char
  Decide(char usual) const;

private:
  bool m_ShowsPoint{};
  bool m_ShowsComma{};
  bool m_GroupsByPoints{};
  bool m_HasDoubtfulPoint{};
};

/** A number with a decimal point and no separators of thousands. Other text is returned as it is, and so is a number
 * that could mean two, if the mark is zero. */
std::string
RespellNumber(const std::string & cell, char decimalMark);
} // namespace itk::lot

#endif
