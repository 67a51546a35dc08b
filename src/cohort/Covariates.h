#ifndef lot_cohort_Covariates_h
#define lot_cohort_Covariates_h

#include "cohort/Cohort.h"
#include "statistics/Gram.h"

namespace itk::lot
{
/** A column of a cohort's table, as numbers: itself, or else an indicator for each of its levels. */
struct Covariate
{
  std::string              column;
  std::vector<std::string> levels{};
};

/** A column for each numeric covariate, with NaN where it is missing, and one for each level of the others. */
MatrixXd
EncodeCovariates(const Cohort &                   cohort,
                 const std::vector<std::string> & columns,
                 const std::vector<std::string> & categorical,
                 Notes &                          notes);

/** Scales each column to the mean and the deviation that it has in these rows. A missing number becomes that mean. */
MatrixXd
Standardise(MatrixXd covariates, const Rows & rows);

/** The covariates whose effects a model removes, as it found them in its training scans. */
struct Adjustment
{
  std::vector<Covariate> covariates;
  /** There is one for each encoded column. */
  std::vector<double> means;

  /** The scan's encoded covariates less their means. A missing number or an unknown level counts as the mean, and adds
   * a flag. Throws if the scan lacks a column altogether. */
  VectorXd
  Encode(const Scan & scan, std::vector<std::string> & flags) const;
};

Adjustment
FitAdjustment(const Cohort &                   cohort,
              const std::vector<std::string> & columns,
              const std::vector<std::string> & categorical,
              Notes &                          notes);
} // namespace itk::lot

#endif
