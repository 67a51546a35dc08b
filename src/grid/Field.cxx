#include "grid/Field.h"

#include "base/Error.h"

#include "itk_eigen.h"
#include ITK_EIGEN(LU)

#include <algorithm>

namespace itk::lot
{
namespace
{
using Eigen::Matrix3d;
using Eigen::Vector3d;

void
TransformVectors(Raster & field, const Matrix3 & matrix)
{
  const std::size_t voxels = CountVoxels(field.grid.size);
  const Affine      map{ matrix, {} };
  for (std::size_t voxel = 0; voxel < voxels; ++voxel)
  {
    Triple vector{};
    for (std::size_t axis = 0; axis < field.grid.dimension; ++axis)
    {
      vector[axis] = field.values[axis * voxels + voxel];
    }
    vector = map(vector);
    for (std::size_t axis = 0; axis < field.grid.dimension; ++axis)
    {
      field.values[axis * voxels + voxel] = static_cast<float>(vector[axis]);
    }
  }
}

/** Where id + field takes a point, and its derivative there. */
struct LocalMap
{
  Vector3d end;
  Matrix3d jacobian;
};

/** All is in voxels. The field is linear between their centres, and constant beyond the outermost. */
LocalMap
Follow(const Raster & field, const Vector3d & point)
{
  const Shape & size = field.grid.size;
  Shape         cell{};
  Vector3d      fraction;
  Vector3d      isInside;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double place = std::clamp(point[axis], 0.0, static_cast<double>(size[axis] - 1));
    cell[axis] = std::min(static_cast<std::size_t>(place), std::max<std::size_t>(size[axis], 2) - 2);
    fraction[axis] = place - static_cast<double>(cell[axis]);
    isInside[axis] = place == point[axis] ? 1 : 0;
  }
  LocalMap motion{ point, Matrix3d::Identity() };
  for (unsigned int corner = 0; corner < 8; ++corner)
  {
    Shape    index{};
    Vector3d weights;
    Vector3d slopes;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const unsigned int side = (corner >> axis) & 1U;
      index[axis] = std::min(cell[axis] + side, size[axis] - 1);
      weights[axis] = side == 1 ? fraction[axis] : 1 - fraction[axis];
      slopes[axis] = side == 1 ? isInside[axis] : -isInside[axis];
    }
    Vector3d vector = Vector3d::Zero();
    for (std::size_t axis = 0; axis < field.grid.dimension; ++axis)
    {
      vector[axis] = field.values[axis * CountVoxels(size) + ToOffset(size, index)];
    }
    const Vector3d others(weights[1] * weights[2], weights[0] * weights[2], weights[0] * weights[1]);
    motion.end += weights.prod() * vector;
    motion.jacobian += vector * slopes.cwiseProduct(others).transpose();
  }
  return motion;
}

/** The point that id + field takes to this one, by Newton's method. Nothing if the field folds there. */
std::optional<Vector3d>
FindSource(const Raster & field, const Vector3d & point)
{
  constexpr int    mostSteps = 200;
  constexpr double closeEnough = 1e-4;
  Vector3d         source = point;
  LocalMap         motion = Follow(field, source);
  double           stride = 1;
  for (int step = 0; step < mostSteps && motion.jacobian.determinant() > 0; ++step)
  {
    const Vector3d miss = point - motion.end;
    if (miss.norm() < closeEnough)
    {
      return source;
    }
    // The derivative jumps between cells, so a step may have to be shortened, and a short one has to be taken.
    constexpr double shortestStride = 1.0 / 64;
    const Vector3d   trial = source + stride * (motion.jacobian.inverse() * miss);
    const LocalMap   next = Follow(field, trial);
    if ((point - next.end).norm() < miss.norm() || stride <= shortestStride)
    {
      source = trial;
      motion = next;
      stride = 1;
    }
    else
    {
      stride /= 2;
    }
  }
  return std::nullopt;
}

Raster
InvertField(Raster field)
{
  const Affine toWorld = IndexToWorld(field.grid);
  TransformVectors(field, Invert(toWorld).linear);
  Raster inverse = field;
  ForEachVoxel(field.grid.size, [&](std::size_t voxel, const Shape & index) {
    const Vector3d point(ToPoint(index).data());
    const auto     source = FindSource(field, point);
    if (!source)
    {
      Fail("the field is marked as resampling, so mass moves along its inverse, but it folds and has none; "
           "compute the field in the other direction");
    }
    for (std::size_t axis = 0; axis < field.grid.dimension; ++axis)
    {
      inverse.values[axis * CountVoxels(field.grid.size) + voxel] = static_cast<float>((*source)[axis] - point[axis]);
    }
  });
  TransformVectors(inverse, toWorld.linear);
  return inverse;
}
} // namespace

Raster
ToPushingField(Raster field, const FieldConvention & convention)
{
  if (convention.toWorld != Affine().linear)
  {
    TransformVectors(field, convention.toWorld);
  }
  if (convention.type.empty() || convention.type == PushingFieldType)
  {
    return field;
  }
  if (convention.type != "resampling")
  {
    Fail("the ", FieldTypeKey, " is \"", convention.type, "\", but it must be modeling or resampling");
  }
  if (!std::ranges::all_of(field.values, [](float value) { return std::isfinite(value); }))
  {
    Fail("the field is marked as resampling, and cannot be inverted since some displacements are not finite");
  }
  return InvertField(std::move(field));
}
} // namespace itk::lot
