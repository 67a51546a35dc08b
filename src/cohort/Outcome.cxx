#include "cohort/Outcome.h"

#include "base/Error.h"
#include "cohort/Columns.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
VectorXd
ReadOutcome(const Cohort & cohort, const std::string & column)
{
  const std::vector<std::string> cells = ReadColumn(cohort, column);
  return VectorXd::NullaryExpr(Count(cells), [&](EigenIndex row) {
    const double number = ParseNumber<double>(cells[row]).value_or(NAN);
    if (!cells[row].empty() && !std::isfinite(number))
    {
      Fail(cohort[row].Where(),
           ": its ",
           column,
           " is \"",
           cells[row],
           "\", which is not plainly a number; write one with a decimal point and nothing else, or name a column of "
           "classes with --label-column");
    }
    return number;
  });
}

/** Digits are classes however rare each is, and so are ratings with a few rare values. */
void
RefuseMeasurements(const Classes & classes)
{
  constexpr std::size_t   fewestLoneValues = 4;
  const std::vector<Rows> members = classes.Split();
  const std::size_t       lone =
    std::count_if(members.begin(), members.end(), [](const Rows & rows) { return rows.size() == 1; });
  const auto allAre = [&](const auto & test) {
    return std::all_of(classes.labels.begin(), classes.labels.end(), test);
  };
  if (lone >= fewestLoneValues && 2 * lone > classes.count &&
      allAre([](const std::string & label) { return ParseNumber<double>(label).has_value(); }) &&
      !allAre([](const std::string & label) { return label.size() == 1; }))
  {
    Fail("the labels are numbers, and ",
         lone,
         " of the ",
         classes.count,
         " occur only once, so they are no classes; to predict a number, name its column with --outcome");
  }
}

/** The adjustment's columns come first, and a numeric outcome last. */
void
FindConditions(const Cohort & cohort, const FitOptions & options, Outcome & outcome)
{
  std::vector<std::string> columns = options.adjust;
  for (const std::string & column : options.conditionOn)
  {
    const auto isSame = [&](const std::string & other) { return Canonical(other) == Canonical(column); };
    if (!isSame(options.outcome) && std::ranges::none_of(columns, isSame))
    {
      columns.push_back(column);
    }
  }
  Notes repeated;
  outcome.conditions = FitAdjustment(cohort, columns, options.categorical, repeated);
  if (outcome.IsNumeric())
  {
    outcome.conditions.covariates.push_back({ options.outcome });
    outcome.conditions.means.push_back(outcome.numbers.mean());
  }
  outcome.conditionValues.resize(Count(cohort), Count(outcome.conditions.means));
  for (EigenIndex row = 0; row < Count(cohort); ++row)
  {
    outcome.conditionValues.row(row) = outcome.conditions.Encode(cohort[row], repeated);
  }
}
} // namespace

Grouping
Outcome::GroupEqualRows() const
{
  Rows keys = classes.ofRow;
  std::transform(numbers.data(), numbers.data() + numbers.size(), keys.begin(), std::hash<double>());
  return GroupByKey(keys);
}

Rows
FindRowsWithoutOutcome(const Cohort & cohort, const FitOptions & options, Notes & notes)
{
  const VectorXd           numbers = options.outcome.empty() ? VectorXd() : ReadOutcome(cohort, options.outcome);
  Rows                     rows;
  std::vector<std::string> names;
  for (EigenIndex row = 0; row < numbers.size(); ++row)
  {
    if (std::isnan(numbers(row)))
    {
      rows.push_back(row);
      names.push_back(cohort[row].Where());
    }
  }
  if (rows.size() == cohort.size() && !rows.empty())
  {
    Fail("the column ", options.outcome, " is empty in every row");
  }
  if (!rows.empty())
  {
    notes.push_back(
      Text(rows.size(), " scans have no ", options.outcome, ", and are left out: ", ListNames(names), '.'));
  }
  return rows;
}

Outcome
FindOutcome(const Cohort & cohort, const FitOptions & options, Notes & notes)
{
  Outcome outcome = options.outcome.empty() ? Outcome{ FindClasses(cohort, notes) }
                                            : Outcome::OfNumbers(ReadOutcome(cohort, options.outcome));
  RefuseMeasurements(outcome.classes);
  for (const std::string & column : options.adjust)
  {
    if (Canonical(column) == (outcome.IsNumeric() ? Canonical(options.outcome) : "label"))
    {
      Fail("--adjust cannot remove ", column, ", which is what is to be predicted");
    }
  }
  outcome.adjustment = FitAdjustment(cohort, options.adjust, options.categorical, notes);
  outcome.covariates.resize(Count(cohort), Count(outcome.adjustment.means));
  std::vector<std::string> incomplete;
  for (EigenIndex row = 0; row < Count(cohort); ++row)
  {
    std::vector<std::string> flags;
    outcome.covariates.row(row) = outcome.adjustment.Encode(cohort[row], flags);
    if (!flags.empty())
    {
      incomplete.push_back(cohort[row].Where());
    }
  }
  if (!incomplete.empty())
  {
    notes.push_back(Text("These scans lack a covariate, which is taken at its mean: ", ListNames(incomplete), '.'));
  }
  FindConditions(cohort, options, outcome);
  return outcome;
}
} // namespace itk::lot
