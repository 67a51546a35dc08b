#ifndef lot_study_change_Outlines_h
#define lot_study_change_Outlines_h

#include "itkTransportChangeResult.h"
#include "base/Execution.h"
#include "study/change/Patch.h"

#include <map>

namespace itk::lot
{
/** Regions holds the voxels of each of the user's labels. */
using Regions = std::map<double, VoxelList>;

/** A lesion's volume is where it reaches this share of its peak. */
constexpr float VolumeLevel = 0.4F;

/** An Outline says where one lesion lies in each of two scans. */
struct Outline
{
  /** A core is the lesion as it was found, with its heights. It is empty where the lesion was not found. */
  std::array<Patch, 2> cores;
  std::array<bool, 2>  isFound{};
  /** An extent is where the lesion is measured. It covers the lesion's place in both scans, with a margin, except where
   * another lesion lies. */
  std::array<VoxelList, 2> extents;
  /** The region is the user's label, or zero. */
  double region{};
  /** A merged lesion shares one peak after with another. */
  bool isMerged{};
};

/** Finds the lesions of two lightly smoothed scans on one grid, and tells which is which. The regions, if there
 * are any, show how large a lesion may be. */
std::vector<Outline>
FindOutlines(const std::array<Raster, 2> & scans,
             const ChangeOptions &         options,
             const Regions &               regions,
             const Execution &             execution);

/** Shares out the first lesion's core after among all of them, by where transport takes each one's core before. All
 * must have a core before. */
void
DivideCore(const std::vector<Outline *> & lesions, const Grid & grid, const Execution & execution);

/** Adds an outline for each of the user's regions, which takes the region's voxels from the others. If it is to follow
 * them, a region also takes over the lesions that lie mostly in it, wherever they spread or move. */
void
ImposeRegions(std::vector<Outline> & outlines, const Regions & regions, bool follows);
} // namespace itk::lot

#endif
