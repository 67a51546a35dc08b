#include "cohort/Covariates.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Labels.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Dates and identifiers would give each scan a level of its own. */
void
RequireFewLevels(const std::string & column, const Classes & levels)
{
  constexpr std::size_t alwaysFew = 10;
  if (levels.count > std::max(alwaysFew, levels.ofRow.size() / 2))
  {
    Fail("the column ",
         column,
         " has ",
         levels.count,
         " different texts, such as \"",
         levels.labels.back(),
         "\"; give it as plain numbers, or name it with --categorical if they are groups");
  }
}

std::vector<Covariate>
FindCovariates(const Cohort &                   cohort,
               const std::vector<std::string> & columns,
               const std::vector<std::string> & categorical,
               Notes &                          notes)
{
  // A misspelt name would leave its column to be read as numbers.
  for (const std::string & column : categorical)
  {
    ReadColumn(cohort, column);
  }
  std::vector<Covariate>   covariates;
  std::vector<std::string> kinds;
  for (const std::string & column : columns)
  {
    if (ReadNumbers(cohort, column, categorical))
    {
      covariates.push_back({ column });
      kinds.push_back(column + " (numeric)");
      continue;
    }
    const Classes levels = GroupByText(ReadColumn(cohort, column), notes);
    if (!IsCategorical(column, categorical))
    {
      RequireFewLevels(column, levels);
    }
    covariates.push_back({ column, levels.labels });
    kinds.push_back(Text(column, " (", levels.count, " levels)"));
  }
  if (!kinds.empty())
  {
    notes.push_back(Text("The covariates are ", ListNames(kinds), '.'));
  }
  return covariates;
}

/** An unknown level gives NaN throughout, as a missing number does. */
void
AppendCell(const Covariate & covariate, const Scan & scan, std::vector<double> & values)
{
  const std::string cell = ReadCell(scan, covariate.column);
  if (covariate.levels.empty())
  {
    values.push_back(ParseNumber<double>(cell).value_or(NAN));
    if (!cell.empty() && !std::isfinite(values.back()))
    {
      Fail("its ", covariate.column, " is \"", cell, "\", which is not plainly a number");
    }
    return;
  }
  const auto level = std::ranges::find_if(
    covariate.levels, [key = LabelKey(cell)](const std::string & each) { return LabelKey(each) == key; });
  for (auto each = covariate.levels.begin(); each != covariate.levels.end(); ++each)
  {
    values.push_back(level == covariate.levels.end() ? NAN : static_cast<double>(each == level));
  }
}

MatrixXd
EncodeAll(const std::vector<Covariate> & covariates, const Cohort & cohort)
{
  std::vector<double> values;
  for (const Scan & scan : cohort)
  {
    for (const Covariate & covariate : covariates)
    {
      AppendCell(covariate, scan, values);
    }
  }
  return MatrixXd::Map(values.data(), Count(values) / std::max<EigenIndex>(1, Count(cohort)), Count(cohort))
    .transpose();
}
} // namespace

MatrixXd
Standardise(MatrixXd covariates, const Rows & rows)
{
  for (EigenIndex column = 0; column < covariates.cols(); ++column)
  {
    auto                 values = covariates.col(column).array();
    const Eigen::ArrayXd sample = SelectRows(VectorXd(covariates.col(column)), rows).array();
    const auto           known = sample.isFinite().eval();
    const auto           count = static_cast<double>(std::max<EigenIndex>(1, known.count()));
    const double         mean = known.select(sample, 0).sum() / count;
    const double         deviation = std::sqrt(known.select(sample - mean, 0).square().sum() / count);
    values = values.isFinite().select((values - mean) * (deviation > 0 ? 1 / deviation : 0), 0).eval();
  }
  return covariates;
}

MatrixXd
EncodeCovariates(const Cohort &                   cohort,
                 const std::vector<std::string> & columns,
                 const std::vector<std::string> & categorical,
                 Notes &                          notes)
{
  return EncodeAll(FindCovariates(cohort, columns, categorical, notes), cohort);
}

VectorXd
Adjustment::Encode(const Scan & scan, std::vector<std::string> & flags) const
{
  std::vector<double> values;
  for (const Covariate & covariate : covariates)
  {
    if (!HasColumn({ scan }, covariate.column))
    {
      Fail("the model is adjusted for ", covariate.column, ", so give the scan in a table that has that column");
    }
    AppendCell(covariate, scan, values);
    if (std::isnan(values.back()))
    {
      flags.push_back(Text("not adjusted for its unknown ", covariate.column));
    }
  }
  const VectorXd offsets = ToEigen(values) - ToEigen(means);
  return offsets.array().isFinite().select(offsets, 0);
}

Adjustment
FitAdjustment(const Cohort &                   cohort,
              const std::vector<std::string> & columns,
              const std::vector<std::string> & categorical,
              Notes &                          notes)
{
  Adjustment     adjustment{ FindCovariates(cohort, columns, categorical, notes), {} };
  const MatrixXd encoded = EncodeAll(adjustment.covariates, cohort);
  for (EigenIndex column = 0; column < encoded.cols(); ++column)
  {
    // A running mean is exact for a constant, whose rounding would otherwise be fitted as if it varied.
    double & mean = adjustment.means.emplace_back();
    double   known = 0;
    for (const double value : ToStd(encoded.col(column)))
    {
      mean += std::isfinite(value) ? (value - mean) / ++known : 0;
    }
  }
  return adjustment;
}
} // namespace itk::lot
