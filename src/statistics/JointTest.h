#ifndef lot_statistics_JointTest_h
#define lot_statistics_JointTest_h

#include "base/Execution.h"
#include "statistics/Relabelling.h"

namespace itk::lot
{
/** One p-value for all columns of the scans' data together, after whitening them with shrinkage. */
double
TestJointly(const LinearModel &  model,
            const Relabellings & relabellings,
            const MatrixXd &     data,
            const Execution &    execution);
} // namespace itk::lot

#endif
