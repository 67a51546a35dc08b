#ifndef lot_study_Realism_h
#define lot_study_Realism_h

#include "embed/Storage.h"
#include "predict/Model.h"

#include "itkTransport/Estimate.h"

namespace itk::lot
{
/** These say how real a model's samples are. A pair has the real scans' values first, and then the samples'. */
struct Realism
{
  using Pair = std::array<std::vector<double>, 2>;

  static constexpr double VolumeLevel = 0.4;

  Pair totals;
  Pair peaks;
  /** This is the volume above VolumeLevel times the peak. */
  Pair volumes;
  /** This is the full width at half maximum of a Gaussian blob that is as smooth. */
  Pair smoothness;
  /** These are distances to the nearest training scan of another subject, over the real scans' median of that. They are
   * missing if that is zero. */
  Pair nearest;

  /** A second model is fitted without some of the real scans, and a classifier tries to tell its samples from those.
   * There are none if the subjects are too few. */
  std::size_t heldOut{};
  std::size_t refitted{};
  Estimate    auc;
};

/** The cohort is the one that the model was fitted to, and the model still has its placements. */
Realism
MeasureRealism(const Model & model, const Cohort & training, const Storage & storage, const Execution & execution);
} // namespace itk::lot

#endif
