#include "model/View.h"

#include "statistics/Ppca.h"
#include "transport/VectorKernels.h"

namespace itk::lot
{
View
FitView(const RowStore &            descriptors,
        const std::vector<double> & totals,
        double                      resolution,
        const Execution &           execution,
        std::size_t                 components)
{
  const Rows   rows = AllRows(descriptors.GetNumberOfRows());
  const Matrix gram = ComputeGram(descriptors, { 1.0F }, execution);
  const Ppca   ppca = FitPpca(gram, components, std::max(descriptors.GetLength(), 2 * components), resolution);
  View         view;
  view.mean = Average(descriptors, rows, execution);
  view.directions = Combine(descriptors, rows, ppca.coefficients, execution);

  const Matrix centred = Centre(gram);
  Matrix &     coordinates = view.training.coordinates;
  coordinates.resize(Count(rows), ppca.variances.size() + 1);
  coordinates << centred * ppca.coefficients, Vector::Zero(Count(rows));
  view.training.residuals = (centred.diagonal() - coordinates.rowwise().squaredNorm()).cwiseMax(0.0);
  if (!totals.empty())
  {
    // The total counts for as much as the first component, unless it varies by no more than rounding.
    const Vector logarithms = ToEigen(totals).array().log();
    view.totalCentre = logarithms.mean();
    const Vector offsets = logarithms.array() - view.totalCentre;
    view.totalScale =
      std::sqrt((ppca.variances.size() > 0 ? ppca.variances(0) : 1) / std::max(offsets.cwiseAbs2().mean(), 1e-6));
    coordinates.rightCols(1) = view.totalScale * offsets;
  }
  view.UpdateNorms();
  return view;
}

Points
View::Locate(std::vector<float> descriptor, double total) const
{
  const std::size_t length = mean.size();
  AddScaled(descriptor.data(), -1, mean.data(), length);
  Points      point{ Matrix(1, training.coordinates.cols()),
                Vector::Constant(1, Dot(descriptor.data(), descriptor.data(), length)) };
  const Index last = point.coordinates.cols() - 1;
  for (Index component = 0; component < last; ++component)
  {
    point.coordinates(component) = Dot(descriptor.data(), &directions[component * length], length);
  }
  point.residuals(0) = std::max(0.0, point.residuals(0) - point.coordinates.leftCols(last).squaredNorm());
  point.coordinates(last) = totalScale * (std::log(total) - totalCentre);
  return point;
}

Matrix
SquaredDistances(const Points & points, const View & view)
{
  Matrix       distances = points.coordinates * view.training.coordinates.transpose();
  const Vector norms = points.coordinates.rowwise().squaredNorm() + points.residuals;
  distances = (((-2 * distances).colwise() + norms).rowwise() + view.squaredNorms.transpose()).cwiseMax(0.0);
  return distances;
}
} // namespace itk::lot
