#ifndef lot_prepare_Registration_h
#define lot_prepare_Registration_h

#include "grid/Density.h"
#include "grid/Geometry.h"

#include <limits>

namespace itk::lot
{
/** What scans are registered to: the best mixture of these images, which share a grid. */
struct RegistrationTarget
{
  std::vector<Density> images;
  /** Whether they are the user's templates, which may show much less of the body than a scan does. */
  bool isStandard{};
  /** A score under this is a failure. At -1 there are none, and no registration is tried again. */
  double leastScore{ -1 };

  /** Whether a first try that has this score is worth trying to improve on. */
  bool
  CallsForRetry(double score) const
  {
    constexpr double margin = 0.1;
    return leastScore > -1 && score < leastScore + margin;
  }
};

/** How a scan comes into the common space. */
struct Placement
{
  Affine motion;
  /** This is the correlation of the scan's detail with the target's, or NaN if it was not registered. */
  double score{ std::numeric_limits<double>::quiet_NaN() };
};

/** Finds the rigid or affine motion that best correlates a scan with the target. */
Placement
Register(const Density & scan, const RegistrationTarget & target, bool isAffine);
} // namespace itk::lot

#endif
