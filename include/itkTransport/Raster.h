#ifndef itkTransport_Raster_h
#define itkTransport_Raster_h

#include <array>
#include <cstddef>
#include <vector>

/** The compiled core works on these plain types, so that one copy serves every pixel type and both dimensions. */
namespace itk::lot
{
/** A Shape counts the voxels along each axis, x first. A 2D image has one voxel along z. */
using Shape = std::array<std::size_t, 3>;
using Triple = std::array<double, 3>;

inline std::size_t
CountVoxels(const Shape & shape)
{
  return shape[0] * shape[1] * shape[2];
}

/** A Grid says where voxels lie in ITK's physical space. The origin is the centre of the first voxel. */
struct Grid
{
  unsigned int dimension{ 3 };
  Shape        size{ 1, 1, 1 };
  Triple       spacing{ 1, 1, 1 };
  Triple       origin{};
  /** Column j is the world direction of axis j. */
  std::array<Triple, 3> direction{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
};

/** A Raster is an image or a displacement field. A field holds all its x components, then all its y components, and so
 * on. */
struct Raster
{
  Grid               grid;
  std::vector<float> values;
};
} // namespace itk::lot

#endif
