#ifndef lot_predict_OutcomeScale_h
#define lot_predict_OutcomeScale_h

#include <algorithm>
#include <cmath>

namespace itk::lot
{
/** The scale on which the ensemble learns a number: the number itself, or the root of its distance from one end. */
struct OutcomeScale
{
  /** This is 1 if the numbers lie above the end, -1 if they lie below it, and 0 if no root is taken. */
  double side{};
  double end{};
  /** This is the variance of the errors on this scale, which a square's mean includes. */
  double variance{};

  double
  ToTarget(double number) const
  {
    return side == 0 ? number : side * std::sqrt(side * (number - end));
  }

  double
  ToNumber(double target) const
  {
    return side == 0 ? target : end + side * (std::pow(std::max(side * target, 0.0), 2) + variance);
  }
};
} // namespace itk::lot

#endif
