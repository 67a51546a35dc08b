#include "io/DecimalMark.h"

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

template <char VMark, char VSeparator>
struct Number
{
  using Grouped = peg::
    seq<peg::range<'1', '9'>, peg::rep_opt<2, peg::digit>, peg::plus<peg::one<VSeparator>, peg::rep<3, peg::digit>>>;
  using Fraction = peg::seq<peg::one<VMark>, Digits>;
  using Mantissa = peg::sor<peg::seq<peg::sor<Grouped, Digits>, peg::opt<Fraction>>, Fraction>;
  using Rule = peg::seq<Sign, Mantissa, peg::opt<peg::one<'e', 'E'>, Sign, Digits>, peg::eof>;

  static bool
  Matches(const std::string & cell)
  {
    return peg::parse<Rule>(peg::memory_input<peg::tracking_mode::lazy>(cell.data(), cell.size(), ""));
  }
};

using PointNumber = Number<'.', ','>;
using CommaNumber = Number<',', '.'>;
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
}

char
DecimalMarkEvidence::Decide(char usual) const
{
  if (m_ShowsPoint)
  {
    return m_ShowsComma ? '\0' : '.';
  }
  // A point is taken for a separator of thousands only where another number proves it.
  if (m_HasDoubtfulPoint && !m_GroupsByPoints)
  {
    return '\0';
  }
  return m_ShowsComma ? ',' : usual;
}

std::string
RespellNumber(const std::string & cell, char decimalMark)
{
  const bool fitsPoint = PointNumber::Matches(cell);
  const bool fitsComma = CommaNumber::Matches(cell);
  const bool isDoubtful = fitsPoint && fitsComma && decimalMark == '\0' && cell.find(',') != std::string::npos;
  if (isDoubtful || (!fitsPoint && !fitsComma))
  {
    return cell;
  }
  const bool  hasDecimalComma = fitsComma && (!fitsPoint || decimalMark == ',');
  std::string number = cell.substr(cell[0] == '+' ? 1 : 0);
  number.erase(std::remove(number.begin(), number.end(), hasDecimalComma ? '.' : ','), number.end());
  std::replace(number.begin(), number.end(), ',', '.');
  itksys::SystemTools::ReplaceString(number, "\xE2\x88\x92", "-");
  return number;
}
} // namespace itk::lot
