#ifndef lot_prepare_Preparation_h
#define lot_prepare_Preparation_h

#include "cohort/Cohort.h"
#include "prepare/FieldOfView.h"
#include "prepare/Registration.h"

#include <optional>

namespace itk::lot
{
/** What a user asks for. The images are optional, and lie in the common space. */
struct PreparationSetup
{
  PreparationOptions                   options;
  std::shared_ptr<const ImageProvider> mask;
  std::shared_ptr<const ImageProvider> referenceRegion;
  /** These templates are that space, if there are any. */
  std::vector<std::shared_ptr<const ImageProvider>> space{};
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
  /** What scans are aligned to: moments, or images to register with. */
  Triple             centre{};
  Triple             spreads{};
  RegistrationTarget target;
  /** Given the scanners' resolutions: the one that all are smoothed to, and the one assumed where it is not stated. */
  double resolution{};
  double typicalFwhm{};
  /** The largest share of a training scan's mass that lay outside the region. */
  double mostOutside{};
  /** Whether zeros beyond a flat face may be taken for the end of a field of view. */
  bool findsPadding{};
  /** Whether the scans were taken as they lie, but are heads that each lie their own way. A file does not keep this. */
  bool areUnnormalised{};
  /** The unit that the training scans declare, if their totals are compared as they are. Otherwise empty. */
  std::string unit;

  bool
  UsesTotals() const
  {
    return options.KeepsTotals() || !referenceRegion.empty();
  }

  bool
  Registers() const
  {
    return options.align == Alignment::Rigid || options.align == Alignment::Affine;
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

Placement
FindPlacement(const Preparation & preparation, const Density & density);

struct PreparedScan
{
  Density density;
  /** Of the positive mass. */
  double negativeShare{};
  double outsideShare{};
  /** See FieldOfView. */
  std::vector<bool> missing;
  /** The scan's own resolution, or zero. */
  double    fwhm{};
  Placement placement;
};

/** Finds the placement unless it is known already. */
PreparedScan
Prepare(const Preparation &              preparation,
        const Scan &                     scan,
        const Execution &                execution,
        const std::optional<Placement> & placement = {});

/** Reasons not to trust a new scan's result. The cohort's mean image says which parts of the region matter. */
std::vector<std::string>
FlagPreparation(const Preparation & preparation, const PreparedScan & prepared, const Density & mean);
} // namespace itk::lot

#endif
