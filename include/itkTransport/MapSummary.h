#ifndef itkTransport_MapSummary_h
#define itkTransport_MapSummary_h

#include "itkTransport/Options.h"
#include "itkTransport/Raster.h"

#include <memory>

namespace itk::lot
{
/** How a solve ended. One that does not converge throws instead. */
struct MapSummary
{
  /** In squared physical units: the smooth map's energy, or the exact plan's cost. With a reach, it is the squared
   * length of the tangent vector, which counts growth too. */
  double squaredDistance{};
  /** The smooth solver's evaluations on the finest level, or the exact solver's rounds. */
  unsigned int evaluations{};
  /** Smooth: the L1 distance between the mass delivered and the target. With a reach, a last scaling then moves this
   * error into the growth, and it may be up to twice the tolerance. */
  double marginalError{};
  /** Exact: see TransportPlan. */
  double dualityGap{};
  /** The reach that was used, which is infinite for balanced transport. */
  double reach{ NoReach };
};

/** The exact solver's sparse plan, with the potentials that prove it optimal. */
struct TransportPlan
{
  /** Voxels are counted in memory order on the two grids. */
  struct Entry
  {
    std::size_t from{};
    std::size_t to{};
    double      mass{};
  };

  /** The images' own grids, unless the target's spacing or axes differ from the template's, or that is sheared. */
  Grid templateGrid;
  Grid targetGrid;
  /** Their masses sum to one. */
  std::vector<Entry> entries;
  /** f on the template's grid and g on the target's, with f(x) + g(y) <= |x - y|^2. NaN where there is no mass. */
  std::vector<double> templatePotential;
  std::vector<double> targetPotential;
  /** In squared physical units, as the potentials are. */
  double cost{};
  /** The cost less the potentials' lower bound on any plan's cost. It includes all rounding to integers. */
  double dualityGap{};
};

/** A map as images. The target is the template times the growth, pushed along the field, plus the new mass. */
struct MapImages
{
  Raster field;
  Raster growth;
  /** Its values are in the template's units. */
  Raster newMass;
};

/** What a map filter learns, besides the field. */
struct MapResult
{
  MapSummary                           summary;
  double                               totalRatio{};
  std::shared_ptr<const TransportPlan> plan;
};
} // namespace itk::lot

#endif
