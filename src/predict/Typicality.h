#ifndef lot_predict_Typicality_h
#define lot_predict_Typicality_h

#include "embed/View.h"
#include "statistics/Grouping.h"

namespace itk::lot
{
/** A conformal test of whether an image is like the training images. Its strangeness is the distance to the nearest
 * of them, standardised, in the view where that is largest. */
struct Typicality
{
  /** For each view. */
  std::vector<double> centres;
  std::vector<double> spreads;
  /** These training images are the standard. Synthesized ones lie too near their sources to be among them. */
  Rows rows;
  /** Of each of those, with its own subject held out. */
  std::vector<double> strangeness;
  /** How many of the strangest lie so far out that they are no standard for a new image. */
  std::size_t strays{};

  /** The places in `rows`, strangest first. */
  Rows
  Rank() const;

  /** The chance that a new image of the training kind is at least this strange. */
  double
  Measure(const Views & views, const Location & location) const;

  /** What asking for this rate gives: n images cannot support one below 1 / (n + 1). */
  double
  FalseAlarmRate(double requested) const;
};

/** The views have been adjusted for the covariates, of which there may be none. */
Typicality
FitTypicality(const Views & views, const Grouping & subjects, const MatrixXd & covariates, const Rows & realRows);
} // namespace itk::lot

#endif
