#ifndef lot_prepare_Preparation_h
#define lot_prepare_Preparation_h

#include "cohort/Cohort.h"
#include "prepare/FieldOfView.h"

#include <optional>

namespace itk::lot
{
/** What a user asks for. Both images are optional, and lie in the common space. */
struct PreparationSetup
{
  PreparationOptions                   options;
  std::shared_ptr<const ImageProvider> mask;
  std::shared_ptr<const ImageProvider> referenceRegion;
};

/** Turns a scan into a density on one grid, with its total. It is fitted to a cohort, stored, and applied again. */
struct Preparation
{
  PreparationOptions options;
  Grid               grid;
  /** Weights on the grid, each empty if it is not used: where all scans have data, the user's mask, and the region
   * whose mean uptake is the unit. */
  std::vector<float> region;
  std::vector<float> mask;
  std::vector<float> referenceRegion;
  /** What scans are aligned to: moments, or an image to register with. */
  Triple  centre{};
  Triple  spreads{};
  Density target;
  /** Given the scanners' resolutions: the one that all are smoothed to, and the one assumed where it is not stated. */
  double resolution{};
  double typicalFwhm{};
  /** The largest share of a training scan's mass that lay outside the region. */
  double mostOutside{};
  /** Whether zeros beyond a flat face may be taken for the end of a field of view. */
  bool findsPadding{};
  /** The unit that the training scans declare, if their totals are compared as they are. Otherwise empty. */
  std::string unit;

  bool
  UsesTotals() const
  {
    return options.useTotal || !referenceRegion.empty();
  }

  /** Whether a voxel is the same place in every scan, so that fields of view can be compared. */
  bool
  SharesSpace() const
  {
    return options.align != Alignment::Centre && options.align != Alignment::Moments;
  }
};

/** Throws if both units are declared, and differ. */
void
RequireUnit(const std::string & wanted, const std::string & found, const std::string & others);

/** In its own space, within its own mask. */
struct LoadedScan
{
  Density     density;
  FieldOfView view;
  double      negativeShare{};
};

LoadedScan
LoadScan(const Scan & scan, const Preparation & preparation, const Execution & execution);

/** From the scan's own space to the common one. */
Affine
FindMotion(const Preparation & preparation, const Density & density);

struct PreparedScan
{
  Density density;
  /** Of the positive mass. */
  double negativeShare{};
  double outsideShare{};
  /** See FieldOfView. */
  std::vector<bool> missing;
  /** The scan's own resolution, or zero. */
  double fwhm{};
};

/** Finds the motion unless it is known already. */
PreparedScan
Prepare(const Preparation &           preparation,
        const Scan &                  scan,
        const Execution &             execution,
        const std::optional<Affine> & motion = {});

/** Reasons not to trust a new scan's result. The cohort's mean image says which parts of the region matter. */
std::vector<std::string>
FlagPreparation(const Preparation & preparation, const PreparedScan & prepared, const Density & mean);
} // namespace itk::lot

#endif
