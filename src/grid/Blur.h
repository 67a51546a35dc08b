#ifndef lot_grid_Blur_h
#define lot_grid_Blur_h

#include "grid/AxisOperator.h"

namespace itk::lot
{
/** A Gaussian blur with reflecting borders, and then a sum over blocks of voxels. It conserves the sum of the values.
 * Threads may share one. */
class Blur
{
public:
  /** The standard deviations are in voxels. */
  Blur(const Shape & shape, const Triple & sigma, const Shape & block = { 1, 1, 1 });

  const Shape &
  GetOutputShape() const
  {
    return m_Output;
  }

  /** Appends the result to the output. */
  void
  Apply(const float * input, std::vector<float> & output, const Execution & execution = {}) const;

private:
  Shape                     m_Input;
  Shape                     m_Output;
  std::vector<AxisOperator> m_Steps;
};

/** The taps run from the centre outwards. A sampled Gaussian narrower than a voxel has too little variance, so that one
 * is three taps with the right variance. */
std::vector<double>
MakeGaussianTaps(double sigma);

/** The smallest blocks, as near to cubes as the voxels allow, that leave at most this many. */
Shape
FindBlock(const Grid & grid, std::size_t mostBlocks);

/** The grid of those blocks' centres. */
Grid
GridOfBlocks(const Grid & grid, const Shape & block);

/** For a full width at half maximum in physical units. */
Blur
MakeSmoothing(const Grid & grid, double fwhm);
} // namespace itk::lot

#endif
