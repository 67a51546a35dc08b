#include "base/Wording.h"

#include "base/Text.h"

#include <algorithm>
#include <iomanip>

namespace itk::lot
{
std::string
ListNames(const std::vector<std::string> & names)
{
  constexpr std::size_t most = 12;
  const std::string list = JoinTexts({ names.begin(), names.size() > most ? names.begin() + most : names.end() }, ", ");
  return names.size() > most ? Text(list, " and ", names.size() - most, " more") : list;
}

std::string
Percent(double share)
{
  return Text(std::fixed, std::setprecision(1), 100 * share, '%');
}
} // namespace itk::lot
