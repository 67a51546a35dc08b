#ifndef lot_report_Slice_h
#define lot_report_Slice_h

#include "grid/Geometry.h"
#include "report/Svg.h"

namespace itk::lot
{
/** A Plane is a way to lay two of the world's axes on the page. */
struct Plane
{
  const char * name{};
  /** These world axes run right and down the page, except that z runs up. */
  std::size_t across{};
  std::size_t down{};
  /** These are the anatomical directions at its left and right, if they are known. */
  std::array<const char *, 2> marks{};

  std::size_t
  GetNormal() const
  {
    return 3 - across - down;
  }

  /** Returns how far right and down a point or a vector lies. */
  std::array<double, 2>
  Flatten(const Triple & point) const
  {
    return { point[across], down == 2 ? -point[down] : point[down] };
  }
};

/** A 2D image has one plane. A volume has the axial, the coronal and the sagittal, in that order. */
std::vector<Plane>
ListPlanes(unsigned int dimension);

/** A Slice is a plane of pixels through a grid. */
struct Slice : Plane
{
  /** The level is the world's coordinate along the normal. */
  double      level{};
  std::size_t columns{};
  std::size_t rows{};
  /** The extent is in physical units, as Flatten gives them. */
  Box extent{};
  /** Each pixel has the nearest voxel, if it lies in the grid. */
  std::vector<std::optional<std::size_t>> voxels{};
};

/** Returns a grid along the world's axes that covers this one, and is as fine as a picture of it needs. */
Grid
MakeLattice(const Grid & grid);

/** Returns the physical extent of a lattice, seen in a plane. */
Box
MeasureExtent(const Grid & lattice, const Plane & plane);

/** The lattice gives the pixels. */
Slice
MakeSlice(const Grid & grid, const Grid & lattice, const Plane & plane, double level);

/** Returns a slice of square pixels in each plane, through the voxel that is nearest to a point. */
std::vector<Slice>
MakeSlices(const Grid & grid, const Triple & centre);

/** Gives a coordinate as finely as the grid's voxels deserve. */
std::string
WriteCoordinate(double coordinate, const Grid & grid);

/** Gives a slice's place in RAS, such as "z = 48", or nothing for a 2D image. */
std::string
NameLevel(const Slice & slice, const Grid & grid);
} // namespace itk::lot

#endif
