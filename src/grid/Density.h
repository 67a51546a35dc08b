#ifndef lot_grid_Density_h
#define lot_grid_Density_h

#include "itkTransport/Raster.h"

namespace itk::lot
{
/** An image scaled to unit mass. Mass is value times voxel volume. */
struct Density
{
  Grid               grid;
  std::vector<float> mass;
  /** The mass before scaling. */
  double total{ 1 };
};

/** NaN and negative voxels hold no mass. Throws if nothing is left, or if the image is not a density at all. */
Density
ToDensity(Raster image, double * negativeShare = nullptr);

/** The image in its original units. */
Raster
ToImage(Density density);

/** The largest mass of a voxel. */
float
Peak(const Density & density);

/** The mean square of a displacement field over the density's mass. */
double
MeasureEnergy(const Density & density, const std::vector<float> & field);

/** The root-mean-square distance of the mass from its centre. */
double
MeasureRadius(const Density & density);

/** The L1 distance between two densities on one grid: 0 if they are equal, 2 if they are disjoint. */
double
MassDifference(const Density & first, const Density & second);

/** The smallest box that holds all of a density's mass. */
struct Support
{
  Shape start{};
  Shape size{};
};

Support
FindSupport(const Density & density);

/** Copies the box's voxels, in memory order. */
void
CopySupport(const Density & density, const Support & support, float * mass);
} // namespace itk::lot

#endif
