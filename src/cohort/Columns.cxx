#include "cohort/Columns.h"

#include "base/OptionKinds.h"
#include "cohort/Labels.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
std::string
Cell(const Scan & scan, const std::string & key)
{
  const auto found = scan.covariates.find(key);
  if (found != scan.covariates.end())
  {
    return found->second;
  }
  if (key == "subject")
  {
    return scan.subject;
  }
  return key == "label" ? scan.label : "";
}

std::set<std::string>
ListColumns(const Cohort & cohort)
{
  std::set<std::string> columns;
  for (const Scan & scan : cohort)
  {
    for (const auto & cell : scan.covariates)
    {
      columns.insert(cell.first);
    }
    if (!scan.label.empty())
    {
      columns.insert("label");
    }
  }
  return columns;
}

/** Such as "1,234" or "1.234?", whose mark may or may not be a decimal one. */
bool
IsDoubtfulNumber(const std::string & cell)
{
  return cell.find_first_not_of("0123456789+-.,?") == std::string::npos &&
         cell.find_first_of(",.") != std::string::npos && cell.find('-', 1) == std::string::npos &&
         std::count(cell.begin(), cell.end(), '.') < 2;
}

} // namespace

std::string
ReadCell(const Scan & scan, const std::string & column)
{
  return Cell(scan, Canonical(column));
}

bool
HasColumn(const Cohort & cohort, const std::string & column)
{
  return std::ranges::any_of(cohort, [key = Canonical(column)](const Scan & scan) {
    return scan.covariates.contains(key) || !Cell(scan, key).empty();
  });
}

std::vector<std::string>
ReadColumn(const Cohort & cohort, const std::string & column)
{
  if (!HasColumn(cohort, column))
  {
    const std::set<std::string> columns = ListColumns(cohort);
    Fail("the cohort has no column named ",
         column,
         "; its columns are ",
         columns.empty() ? "none" : ListNames({ columns.begin(), columns.end() }));
  }
  std::vector<std::string> cells(cohort.size());
  std::ranges::transform(
    cohort, cells.begin(), [key = Canonical(column)](const Scan & scan) { return Cell(scan, key); });
  return cells;
}

bool
IsSynthetic(const Scan & scan)
{
  const std::string key = LabelKey(Cell(scan, "synthetic"));
  return key == "yes" || key == "y" || key == "true" || key == "1";
}

std::optional<VectorXd>
ReadNumbers(const Cohort & cohort, const std::string & column, const std::vector<std::string> & categorical)
{
  const std::vector<std::string> cells = ReadColumn(cohort, column);
  if (IsCategorical(column, categorical))
  {
    return std::nullopt;
  }
  VectorXd    numbers(cells.size());
  Rows        others;
  std::size_t filled = 0;
  std::size_t numberLike = 0;
  for (EigenIndex row = 0; row < numbers.size(); ++row)
  {
    numbers(row) = ParseNumber<double>(cells[row]).value_or(NAN);
    if (!cells[row].empty() && !std::isfinite(numbers(row)))
    {
      others.push_back(row);
    }
    filled += cells[row].empty() ? 0 : 1;
    numberLike += std::isfinite(numbers(row)) || IsDoubtfulNumber(cells[row]) ? 1 : 0;
  }
  if (!others.empty() && 2 * numberLike > filled)
  {
    Fail(cohort[others[0]].Where(),
         ": its ",
         column,
         " is \"",
         cells[others[0]],
         "\", which is not plainly a number; write one with a decimal point and nothing else, or name the column with "
         "--categorical");
  }
  return others.empty() ? std::optional(numbers) : std::nullopt;
}

bool
IsCategorical(const std::string & column, const std::vector<std::string> & categorical)
{
  const std::set<std::string> usual{ "label",     "subject", "site",     "siteid", "scanner",
                                     "scannerid", "centre",  "centreid", "center", "centerid" };
  return usual.contains(WithoutPunctuation(column)) || std::ranges::any_of(categorical, [&](const std::string & each) {
           return Canonical(each) == Canonical(column);
         });
}

} // namespace itk::lot
