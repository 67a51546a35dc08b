#include "io/tables/DecimalMark.h"

#include "io/tables/Cursor.h"

#include <itksys/SystemTools.hxx>

#include <algorithm>

namespace itk::lot
{
namespace
{
constexpr std::string_view DecimalDigits = "0123456789";
constexpr std::size_t      DigitsInGroup = 3;
const char * const         NoBreakSpace = "\xC2\xA0";
const char * const         NarrowNoBreakSpace = "\xE2\x80\xAF";
const char * const         MinusSign = "\xE2\x88\x92";

/** Whether the cell is a number with this decimal mark, whose thousands may be set apart by the separator or spaces. */
bool
IsNumberWith(std::string_view mark, std::string_view separator, const std::string & cell)
{
  Cursor cursor(cell);
  cursor.SkipOneOf({ "+", "-", MinusSign });
  const std::string_view whole = cursor.TakeWhile(DecimalDigits);
  const bool             mayBeGrouped = !whole.empty() && whole.size() <= DigitsInGroup && whole[0] != '0';
  while (mayBeGrouped && cursor.SkipOneOf({ separator, " ", NoBreakSpace, NarrowNoBreakSpace }))
  {
    if (cursor.TakeWhile(DecimalDigits).size() != DigitsInGroup)
    {
      return false;
    }
  }
  const std::string_view lastDigits = cursor.Skip(mark) ? cursor.TakeWhile(DecimalDigits) : whole;
  if (lastDigits.empty())
  {
    return false;
  }
  if (cursor.SkipOneOf({ "e", "E" }))
  {
    cursor.SkipOneOf({ "+", "-", MinusSign });
    return !cursor.TakeWhile(DecimalDigits).empty() && cursor.IsAtEnd();
  }
  return cursor.IsAtEnd();
}

bool
IsPointNumber(const std::string & cell)
{
  return IsNumberWith(".", ",", cell);
}

bool
IsCommaNumber(const std::string & cell)
{
  return IsNumberWith(",", ".", cell);
}
} // namespace

void
DecimalMarkEvidence::Add(const std::string & cell)
{
  const bool fitsPoint = IsPointNumber(cell);
  const bool fitsComma = IsCommaNumber(cell);
  const bool hasPoint = cell.contains('.');
  m_ShowsPoint |= fitsPoint && !fitsComma;
  m_ShowsComma |= fitsComma && !fitsPoint;
  m_GroupsByPoints |= fitsComma && !fitsPoint && hasPoint;
  m_HasDoubtfulPoint |= fitsComma && fitsPoint && hasPoint;
  m_HasDoubtfulComma |= fitsComma && fitsPoint && cell.contains(',');
}

char
DecimalMarkEvidence::Decide(const DecimalMarkEvidence & table, char delimiter) const
{
  if (m_ShowsPoint)
  {
    return m_ShowsComma ? '\0' : '.';
  }
  const bool expectsCommas = m_ShowsComma || (table.m_ShowsComma && !table.m_ShowsPoint);
  // A point is taken for a separator of thousands only where another number in the column proves it.
  if (m_HasDoubtfulPoint && !m_GroupsByPoints)
  {
    return expectsCommas || m_HasDoubtfulComma ? '\0' : '.';
  }
  // Spreadsheets use semicolons where the decimal mark is a comma.
  return expectsCommas || delimiter == ';' ? ',' : '\0';
}

std::string
RespellNumber(const std::string & cell, char decimalMark)
{
  const bool fitsPoint = IsPointNumber(cell);
  const bool fitsComma = IsCommaNumber(cell);
  if (!fitsPoint && !fitsComma)
  {
    return cell;
  }
  if (fitsPoint && fitsComma && decimalMark == '\0' && cell.find_first_of(".,") != std::string::npos)
  {
    return !cell.contains('.') ? cell : cell + '?';
  }
  const bool  hasDecimalComma = fitsComma && (!fitsPoint || decimalMark == ',');
  std::string number = cell.substr(cell[0] == '+' ? 1 : 0);
  for (const char * space : { " ", NoBreakSpace, NarrowNoBreakSpace })
  {
    itksys::SystemTools::ReplaceString(number, space, "");
  }
  std::erase(number, hasDecimalComma ? '.' : ',');
  std::ranges::replace(number, ',', '.');
  itksys::SystemTools::ReplaceString(number, MinusSign, "-");
  return number;
}
} // namespace itk::lot
