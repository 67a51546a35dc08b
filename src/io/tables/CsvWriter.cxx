#include "io/tables/CsvWriter.h"

#include "base/Error.h"

#include <array>
#include <charconv>
#include <cmath>
#include <iomanip>

namespace itk::lot
{
namespace
{
bool
LooksLikeFormula(const std::string & text)
{
  const std::size_t start = text.find_first_not_of('\'');
  return start != std::string::npos && std::string("=+-@\t\r").contains(text[start]);
}
} // namespace

CsvWriter::CsvWriter(const std::vector<std::string> & headers)
{
  for (const std::string & header : headers)
  {
    Add(header);
  }
  EndRow();
}

CsvWriter &
CsvWriter::Add(const std::string & text)
{
  const std::string guarded = LooksLikeFormula(text) ? "'" + text : text;
  if (guarded.find_first_of(",;\t\"\r\n") == std::string::npos)
  {
    m_Text += guarded + ',';
  }
  else
  {
    m_Text += Text(std::quoted(guarded, '"', '"'), ',');
  }
  return *this;
}

CsvWriter &
CsvWriter::AddTextOrNumber(const std::string & text)
{
  if (!std::isfinite(ParseNumber<double>(text).value_or(NAN)))
  {
    return Add(text);
  }
  m_Text += text + ',';
  return *this;
}

CsvWriter &
CsvWriter::Add(double number, int digits)
{
  std::array<char, 32> text{};
  m_Text.append(
    text.data(),
    std::isfinite(number)
      ? std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, digits).ptr
      : text.data()) += ',';
  return *this;
}

CsvWriter &
CsvWriter::Add(const std::vector<double> & numbers)
{
  for (const double number : numbers)
  {
    Add(number);
  }
  return *this;
}

void
CsvWriter::EndRow()
{
  m_Text.back() = '\n';
}

std::string
RemoveFormulaGuard(const std::string & cell)
{
  return LooksLikeFormula(cell) && cell[0] == '\'' ? cell.substr(1) : cell;
}

} // namespace itk::lot
