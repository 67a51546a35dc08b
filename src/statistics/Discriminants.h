#ifndef lot_statistics_Discriminants_h
#define lot_statistics_Discriminants_h

#include "statistics/Grouping.h"

/** Classifiers on points, one in each row. Their scores are of order one, and ignore how common each class is. */
namespace itk::lot
{
/** Gaussians with one covariance, to which shrinkage times its mean eigenvalue is added. The scores of a point x are
 * [x 1] times the result. */
MatrixXd
FitSharedCovariance(const MatrixXd & points, const Grouping & classes, const Rows & training, double shrinkage);

/** Ridge regression of the classes' indicators on a kernel. The scores of a point are its kernel with the rows, times
 * the result. */
MatrixXd
FitKernelRidge(MatrixXd kernel, const Grouping & classes, double shrinkage);
} // namespace itk::lot

#endif
