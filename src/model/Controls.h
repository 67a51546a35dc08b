#ifndef lot_model_Controls_h
#define lot_model_Controls_h

#include "grid/Density.h"
#include "model/ShiftFilter.h"

namespace itk::lot
{
/** Controls holds what is normal for one class of a model: the image to expect, its spread at several widths of
 * smoothing, and how far the class's own subjects deviate when each is held out. Its images are on ControlGrid's
 * blocks. */
struct Controls
{
  /** These are full widths at half maximum. There are none if the class has too few subjects to give a spread. */
  std::vector<double> widths;
  std::size_t         subjects{};
  /** Each encoded covariate has a mean among the controls, and a furthest distance from that. */
  std::vector<double> centres;
  std::vector<double> extents;
  /** The images are the mean, and then a slope for each encoded covariate. */
  std::vector<float> coefficients;
  /** The covariance is that of the coefficients, for a unit of noise. */
  MatrixXd covariance;
  /** Each width has an image of standard deviations, and a gain that gives it the others' chance of holding the peak.
   */
  std::vector<float>  spreads;
  std::vector<double> gains;
  /** Each held-out scan has a highest absolute z, in descending order, and a weight. A subject's weights sum to one. */
  std::vector<double> peaks;
  std::vector<double> weights;

  /** Returns the factors on the coefficients for a scan with these encoded covariates. */
  VectorXd
  ToDesign(const VectorXd & covariates) const;

  Eigen::ArrayXf
  Expect(const VectorXd & design) const;

  /** Returns the chance that a new control's peak would be at least this high. */
  double
  FindP(double peak) const;

  /** Returns the level above which p is at most this. If no level is, it returns the highest of the peaks. */
  double
  FindThreshold(double p) const;

  /** This leaves out any subject whose covariates the others cannot account for, such as the only one of a site. */
  std::size_t
  CountHeldOut() const;
};

/** A ControlGrid sums a model's voxels into blocks if they are very many, and smooths those. Threads may share one. */
class ControlGrid
{
public:
  /** The mean is the model's mean image, and the widths ascend. */
  ControlGrid(const Density & mean, const std::vector<double> & widths);

  const Grid &
  GetGrid() const
  {
    return m_Grid;
  }

  Eigen::ArrayXf
  ToBlocks(const float * voxels) const;

  Eigen::ArrayXf
  Smooth(const Eigen::ArrayXf & blocks, std::size_t width) const;

  Eigen::ArrayXf
  RemoveShifts(const Eigen::ArrayXf & difference) const
  {
    return m_Shifts(difference);
  }

  static Shape
  ChooseBlock(const Grid & modelGrid);

private:
  Grid              m_Grid;
  Blur              m_Blocks;
  ShiftFilter       m_Shifts;
  std::vector<Blur> m_Smoothings;
};

/** Returns the value that a typical unit of the image's mass lies at. */
float
FindTypicalValue(const Eigen::ArrayXf & image);

/** A SpreadModerator averages each voxel's variance with the median of the bright voxels', and takes the root.
 * Otherwise a peak would lie wherever a few controls happened to agree, or at a rim where all are nearly zero. */
class SpreadModerator
{
public:
  explicit SpreadModerator(const Eigen::ArrayXf & mean);

  Eigen::ArrayXf
  operator()(const Eigen::ArrayXf & variances) const;

private:
  /** These are the bright voxels, or an even sample of them. */
  Rows  m_Bright;
  float m_LeastVariance;
};
} // namespace itk::lot

#endif
