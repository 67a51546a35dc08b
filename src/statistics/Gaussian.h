#ifndef lot_statistics_Gaussian_h
#define lot_statistics_Gaussian_h

#include "statistics/Gram.h"

namespace itk::lot
{
/** The distribution of the mean plus the factor times independent standard normal numbers. */
struct Gaussian
{
  VectorXd mean;
  MatrixXd factor;

  /** The distribution once these entries are known. An entry that does not vary tells nothing. */
  Gaussian
  Given(const Rows & entries, const VectorXd & values) const;
};

/** By maximum likelihood, for a sample in each row. */
Gaussian
FitGaussian(const MatrixXd & samples);
} // namespace itk::lot

#endif
