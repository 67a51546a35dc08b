#include "study/Columns.h"

#include "transport/OptionKinds.h"

#include <set>

namespace itk::lot
{
namespace
{
std::string
Cell(const Scan & scan, const std::string & key)
{
  const auto found = scan.covariates.find(key);
  return found != scan.covariates.end() ? found->second : key == "label" ? scan.label : "";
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

bool
IsAmong(const std::string & column, const std::vector<std::string> & columns)
{
  return std::any_of(
    columns.begin(), columns.end(), [&](const std::string & each) { return Canonical(each) == Canonical(column); });
}

/** Standardised, with NaN made zero. */
void
AppendColumn(Matrix & matrix, Vector values)
{
  const auto known = values.array().isFinite().eval();
  const auto count = static_cast<double>(std::max<Index>(1, known.count()));
  values = known.select(values.array() - known.select(values, 0).sum() / count, 0);
  matrix.conservativeResize(Eigen::NoChange, matrix.cols() + 1);
  matrix.rightCols(1) = values.normalized() * std::sqrt(count);
}
} // namespace

bool
HasColumn(const Cohort & cohort, const std::string & column)
{
  return ListColumns(cohort).count(Canonical(column)) > 0;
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
  std::transform(cohort.begin(), cohort.end(), cells.begin(), [key = Canonical(column)](const Scan & scan) {
    return Cell(scan, key);
  });
  return cells;
}

bool
IsSynthetic(const Scan & scan)
{
  return IsAmong(Cell(scan, "synthetic"), { "yes", "true", "1" });
}

std::optional<Vector>
ReadNumbers(const Cohort & cohort, const std::string & column)
{
  const std::vector<std::string> cells = ReadColumn(cohort, column);
  Vector                         numbers(cells.size());
  Rows                           others;
  std::size_t                    numberLike = 0;
  for (Index row = 0; row < numbers.size(); ++row)
  {
    numbers(row) = ParseNumber<double>(cells[row]).value_or(NAN);
    if (!cells[row].empty() && !std::isfinite(numbers(row)))
    {
      others.push_back(row);
    }
    numberLike += !cells[row].empty() && cells[row].find_first_not_of("0123456789+-.,eE ") == std::string::npos ? 1 : 0;
  }
  if (!others.empty() && numberLike > others.size() / 2 && 2 * numberLike > cells.size())
  {
    Fail(cohort[others[0]].Where(),
         ": its ",
         column,
         " is \"",
         cells[others[0]],
         "\", which is not plainly a number as the others are; correct it, or name the column with --categorical");
  }
  return others.empty() ? std::optional(numbers) : std::nullopt;
}

Matrix
EncodeCovariates(const Cohort &                   cohort,
                 const std::vector<std::string> & columns,
                 const std::vector<std::string> & categorical,
                 Notes &                          notes)
{
  Matrix                   encoded(cohort.size(), 0);
  std::vector<std::string> kinds;
  for (const std::string & column : columns)
  {
    const bool hasLevels =
      IsAmong(column, categorical) || IsAmong(column, { "site", "site_id", "siteid", "scanner", "centre", "center" });
    if (const auto numbers = hasLevels ? std::nullopt : ReadNumbers(cohort, column))
    {
      AppendColumn(encoded, *numbers);
      kinds.push_back(column + " (numeric)");
      continue;
    }
    const Classes levels = GroupByText(ReadColumn(cohort, column), notes);
    for (std::size_t level = 0; level < levels.count; ++level)
    {
      AppendColumn(encoded, Vector::NullaryExpr(encoded.rows(), [&](Index row) {
                     return levels.ofRow[row] == level ? 1.0 : 0.0;
                   }));
    }
    kinds.push_back(Text(column, " (", levels.count, " levels)"));
  }
  if (!kinds.empty())
  {
    notes.push_back(Text("The covariates are ", ListNames(kinds), '.'));
  }
  return encoded;
}

std::vector<std::string>
ListCovariates(const Cohort & cohort)
{
  std::vector<std::string> covariates;
  for (const std::string & column : ListColumns(cohort))
  {
    const auto repeats = [&](std::string Scan::*member) {
      return std::all_of(cohort.begin(), cohort.end(), [&](const Scan & scan) {
        return Canonical(Cell(scan, column)) == Canonical(scan.*member);
      });
    };
    const std::vector<std::string> cells = ReadColumn(cohort, column);
    const std::size_t              levels = std::set(cells.begin(), cells.end()).size();
    const bool                     isNumeric = std::all_of(
      cells.begin(), cells.end(), [](const std::string & cell) { return cell.empty() || ParseNumber<double>(cell); });
    if (!IsAmong(column, { "mask", "series", "synthetic", "plane" }) &&
        !IsAmong(column, { UsualSubjectColumns.begin(), UsualSubjectColumns.end() }) && !repeats(&Scan::label) &&
        !repeats(&Scan::subject) && levels > 1 && (isNumeric || levels <= cohort.size() / 4))
    {
      covariates.push_back(column);
    }
  }
  return covariates;
}
} // namespace itk::lot
