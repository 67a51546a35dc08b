#include "model/ShiftFilter.h"

#include "grid/Geometry.h"

namespace itk::lot
{
ShiftFilter::ShiftFilter(const Grid & grid, const Eigen::ArrayXf & templateImage, double width)
  : m_Window(MakeSmoothing(grid, width))
  , m_Gradients(templateImage.size(), grid.dimension)
  , m_Responses(templateImage.size(), grid.dimension)
{
  const Shape   strides = Strides(grid.size);
  const float * values = templateImage.data();
  for (unsigned int axis = 0; axis < grid.dimension; ++axis)
  {
    float * gradient = m_Gradients.col(axis).data();
    ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
      const float next = values[voxel + (index[axis] + 1 < grid.size[axis] ? strides[axis] : 0)];
      const float previous = values[voxel - (index[axis] > 0 ? strides[axis] : 0)];
      gradient[voxel] = (next - previous) / static_cast<float>(2 * grid.spacing[axis]);
    });
    m_Responses.col(axis) = ApplyBlur(m_Window, m_Gradients.col(axis).square().eval().data());
  }
  // Far from any edge a displacement cannot be told, so it is damped by this share of the typical mean square.
  constexpr double dampingShare = 0.1;
  const auto       damping =
    static_cast<float>(dampingShare * (m_Responses.rowwise().mean() * templateImage).cast<double>().sum() /
                       templateImage.cast<double>().sum());
  m_Responses = m_Gradients / (m_Responses + damping).max(std::numeric_limits<float>::min());
}

Eigen::ArrayXf
ShiftFilter::operator()(const Eigen::ArrayXf & difference) const
{
  Eigen::ArrayXf rest = difference;
  for (EigenIndex axis = 0; axis < m_Gradients.cols(); ++axis)
  {
    rest -= m_Responses.col(axis) * ApplyBlur(m_Window, (m_Gradients.col(axis) * difference).eval().data());
  }
  return rest;
}

Eigen::ArrayXf
ApplyBlur(const Blur & blur, const float * values)
{
  std::vector<float> blurred;
  blur.Apply(values, blurred);
  return Eigen::ArrayXf::Map(blurred.data(), Count(blurred));
}
} // namespace itk::lot
