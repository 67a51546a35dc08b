#include "io/tables/DecimalMark.h"

#include <itksys/SystemTools.hxx>
#include <tao/pegtl.hpp>

#include <algorithm>

namespace itk::lot
{
namespace
{
namespace peg = tao::pegtl;

using Digits = peg::plus<peg::digit>;
using Sign = peg::opt<peg::utf8::one<U'+', U'-', U'\u2212'>>;

template <char VMark, char32_t VSeparator>
struct Number
{
  using Grouped = peg::seq<peg::range<'1', '9'>,
                           peg::rep_opt<2, peg::digit>,
                           peg::plus<peg::utf8::one<VSeparator, U' ', U'\u00A0', U'\u202F'>, peg::rep<3, peg::digit>>>;
  using Fraction = peg::seq<peg::one<VMark>, Digits>;
  using Mantissa = peg::sor<peg::seq<peg::sor<Grouped, Digits>, peg::opt<Fraction>>, Fraction>;
  using Rule = peg::seq<Sign, Mantissa, peg::opt<peg::one<'e', 'E'>, Sign, Digits>, peg::eof>;

  static bool
  Matches(const std::string & cell)
  {
    return peg::parse<Rule>(peg::memory_input<peg::tracking_mode::lazy>(cell.data(), cell.size(), ""));
  }
};

using PointNumber = Number<'.', U','>;
using CommaNumber = Number<',', U'.'>;
} // namespace

void
DecimalMarkEvidence::Add(const std::string & cell)
{
  const bool fitsPoint = PointNumber::Matches(cell);
  const bool fitsComma = CommaNumber::Matches(cell);
  const bool hasPoint = cell.find('.') != std::string::npos;
  m_ShowsPoint |= fitsPoint && !fitsComma;
  m_ShowsComma |= fitsComma && !fitsPoint;
  m_GroupsByPoints |= fitsComma && !fitsPoint && hasPoint;
  m_HasDoubtfulPoint |= fitsComma && fitsPoint && hasPoint;
  m_HasDoubtfulComma |= fitsComma && fitsPoint && cell.find(',') != std::string::npos;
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
  const bool fitsPoint = PointNumber::Matches(cell);
  const bool fitsComma = CommaNumber::Matches(cell);
  if (!fitsPoint && !fitsComma)
  {
    return cell;
  }
  if (fitsPoint && fitsComma && decimalMark == '\0' && cell.find_first_of(".,") != std::string::npos)
  {
    return cell.find('.') == std::string::npos ? cell : cell + '?';
  }
  const bool  hasDecimalComma = fitsComma && (!fitsPoint || decimalMark == ',');
  std::string number = cell.substr(cell[0] == '+' ? 1 : 0);
  for (const char * space : { " ", "\xC2\xA0", "\xE2\x80\xAF" })
  {
    itksys::SystemTools::ReplaceString(number, space, "");
  }
  number.erase(std::remove(number.begin(), number.end(), hasDecimalComma ? '.' : ','), number.end());
  std::replace(number.begin(), number.end(), ',', '.');
  itksys::SystemTools::ReplaceString(number, "\xE2\x88\x92", "-");
  return number;
}
} // namespace itk::lot
