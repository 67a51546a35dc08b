#include "embed/View.h"

#include "base/VectorKernels.h"
#include "statistics/LeastSquares.h"

namespace itk::lot
{
void
View::Adjust(const MatrixXd & covariates)
{
  if (covariates.cols() > 0)
  {
    slopes = SolveLeastSquares(covariates, training.coordinates);
    training.coordinates -= covariates * slopes;
    UpdateNorms();
  }
}

Points
View::Locate(std::vector<float> descriptor, double total, const VectorXd & covariates) const
{
  const std::size_t length = mean.size();
  AddScaled(descriptor.data(), -1, mean.data(), length);
  Points           point{ MatrixXd(1, training.coordinates.cols()),
                          VectorXd::Constant(1, Dot(descriptor.data(), descriptor.data(), length)) };
  const EigenIndex last = point.coordinates.cols() - 1;
  for (EigenIndex component = 0; component < last; ++component)
  {
    point.coordinates(component) = Dot(descriptor.data(), &directions[component * length], length);
  }
  point.residuals(0) = std::max(0.0, point.residuals(0) - point.coordinates.leftCols(last).squaredNorm());
  point.coordinates(last) = totalScale * (std::log(total) - totalCentre);
  if (covariates.size() > 0)
  {
    point.coordinates -= covariates.transpose() * slopes;
  }
  return point;
}

MatrixXd
SquaredDistances(const Points & points, const View & view)
{
  MatrixXd       distances = points.coordinates * view.training.coordinates.transpose();
  const VectorXd norms = points.coordinates.rowwise().squaredNorm() + points.residuals;
  distances = (((-2 * distances).colwise() + norms).rowwise() + view.squaredNorms.transpose()).cwiseMax(0.0);
  return distances;
}
} // namespace itk::lot
