#ifndef lot_prepare_RegistrationLevel_h
#define lot_prepare_RegistrationLevel_h

#include "grid/Density.h"
#include "grid/Geometry.h"
#include "statistics/Gram.h"

namespace itk::lot
{
/** A density blurred by sigma, on voxels of about this side, with a peak of 1,000. Both lengths are physical. */
Raster
MakeLevel(const Density & density, double sigma, double side);

/** Some voxels of a target's level, at which scans are compared with it. */
struct Probes
{
  /** The voxels that have at least this share of the level's typical value. */
  Probes(const Raster & level, double leastShare);

  VectorXd
  Read(const Raster & level) const;

  /** Interpolates a scan's level where this map of physical space takes each probe. Beyond the scan, that gives NaN. */
  VectorXd
  Sample(const Raster & level, const Affine & toScan) const;

  Rows                voxels;
  std::vector<Triple> points;
};

/** The correlation where both are known. It is lowered if the second knows under half of the first. */
double
CorrelateKnown(const VectorXd & target, const VectorXd & scan);

/** What blurring by sigma takes from a level. An outline alone then no longer makes two heads alike. */
Raster
KeepDetail(Raster level, double sigma);

/** The weights, none negative, with which the columns best match the scan where it is known. They sum to one. */
VectorXd
FindMixture(const MatrixXd & targets, const VectorXd & scan);

/** Tries the probes, unturned, all over the scan, and gives the shift at which they correlate best. */
Triple
SearchShifts(const Probes & probes, const VectorXd & target, const Raster & scan);
} // namespace itk::lot

#endif
