#ifndef lot_base_VectorKernels_h
#define lot_base_VectorKernels_h

#include <cstddef>

/** Dense linear algebra on images. Eigen picks its instructions when it is compiled, and these pick at run time. */
namespace itk::lot
{
double
Dot(const float * first, const float * second, std::size_t count);

double
WeightedDot(const float * weights, const float * first, const float * second, std::size_t count);

/** sum += factor * term. */
void
AddScaled(float * sum, float factor, const float * term, std::size_t count);

/** sum[i] += links[i] (values[i + stride] - values[i]) + links[i - stride] (values[i - stride] - values[i]). */
void
AddInflow(float * sum, const float * links, const float * values, std::size_t stride, std::size_t count);

/** A row-major matrix inside a larger array. */
template <typename T>
struct MatrixView
{
  T *         data;
  std::size_t stride;

  MatrixView
  From(std::size_t row, std::size_t column) const
  {
    return { data + row * stride + column, stride };
  }
};

/** product = left * right, where left is rows by depth and right is depth by columns. */
void
MultiplyMatrices(MatrixView<const float> left,
                 MatrixView<const float> right,
                 MatrixView<float>       product,
                 std::size_t             rows,
                 std::size_t             depth,
                 std::size_t             columns);
} // namespace itk::lot

#endif
