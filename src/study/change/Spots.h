#ifndef lot_study_change_Spots_h
#define lot_study_change_Spots_h

#include "itkTransportChangeResult.h"
#include "study/change/Patch.h"

namespace itk::lot
{
/** A Spot is a peak of uptake in one scan that stands clear of the background, the noise and other peaks. */
struct Spot
{
  /** The values are heights above the background. */
  Patch  patch;
  float  height{};
  Spread spread;
  /** Spots that are joined above half their height share this number. */
  std::size_t group{};
};

/** The scan should be lightly smoothed. Unless the options say how large a lesion may be, there is room for one of
 * `knownVoxels`. */
std::vector<Spot>
FindSpots(const Raster & scan, const ChangeOptions & options, std::size_t knownVoxels);

/** Returns, for each spot before, its partner after. Spots are paired all at once, by their distances and sizes, so
 * that one which has moved to a neighbour's old place is not mistaken for that neighbour. */
std::vector<std::optional<std::size_t>>
PairSpots(const std::vector<Spot> & before, const std::vector<Spot> & after);

/** Returns the upper median, or zero if there are no values. */
float
Median(std::vector<float> values);
} // namespace itk::lot

#endif
