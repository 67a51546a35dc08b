#ifndef lot_model_ShiftFilter_h
#define lot_model_ShiftFilter_h

#include "grid/Blur.h"
#include "statistics/Gram.h"

namespace itk::lot
{
/** A ShiftFilter takes from a difference between images what a small, smooth displacement of the template explains.
 * Healthy anatomy never aligns exactly, and its edges would otherwise set the threshold. The filter is linear, so a
 * subject can be held out of a sum of its results. Threads may share one. */
class ShiftFilter
{
public:
  /** The displacement is fitted in a Gaussian window of this full width at half maximum. */
  ShiftFilter(const Grid & grid, const Eigen::ArrayXf & templateImage, double width);

  Eigen::ArrayXf
  operator()(const Eigen::ArrayXf & difference) const;

private:
  Blur m_Window;
  /** Each axis has a column of the template's gradient, and one of that over its damped mean square in the window. */
  Eigen::ArrayXXf m_Gradients;
  Eigen::ArrayXXf m_Responses;
};

Eigen::ArrayXf
ApplyBlur(const Blur & blur, const float * values);
} // namespace itk::lot

#endif
