#ifndef lot_transport_TangentSpace_h
#define lot_transport_TangentSpace_h

#include "transport/Mapper.h"

namespace itk::lot
{
/** A point of a tangent space. It holds each channel in turn, as an image on the template's grid, without weights. */
struct TangentVector
{
  std::vector<float> values;

  void
  AddScaled(double factor, const TangentVector & term);
};

/** The number of channels that a space on this grid will have, for planning its memory. */
inline std::size_t
CountChannels(const MapOptions & options, const Grid & grid)
{
  return grid.dimension + (options.reach != NoReach && options.solver == SolverKind::Smooth ? 1 : 0);
}

/** The linear space in which images are represented by their transport from one template.
 *
 * There is a channel for the displacement along each world axis. Lengths are weighted by the template's mass, so they
 * approximate Wasserstein distances.
 *
 * With a reach, let q be the root of the growth. The channels are then q times the displacement, and one more for
 * reach (q - 1) (Cai, Cheng, Schmitzer and Thorpe, 2022). Outside the template's vicinity nothing moves, and each voxel
 * has a typical voxel's weight, so that the last channel can hold new mass: there its weighted value is the reach times
 * the change in the root of the mass.
 *
 * Copies share the template, and threads may share a space. */
class TangentSpace
{
public:
  TangentSpace() = default;
  /** If totals are used, growth includes the ratio of an image's total to the template's. */
  TangentSpace(Density templateDensity, const MapOptions & options, bool usesTotals);

  /** Takes images into a space. It holds a solver's memory, so keep one only while there are images to map. */
  class Logarithm;

  /** The masses once they have grown, and how they then move. */
  struct GrownMass
  {
    Density            density;
    std::vector<float> field;
  };

  GrownMass
  Grow(TangentVector vector) const;

  /** The image, on the template's grid, that a vector stands for. */
  Density
  Exponential(TangentVector vector, const Execution & execution) const;

  /** The map that a vector stands for. Without a reach, its growth and its new mass are empty. */
  MapImages
  ToMap(const TangentVector & vector) const;

  /** For a direction in the space: the rate at which mass is displaced, at the template. */
  Raster
  ToVelocity(const TangentVector & direction) const;

  /** For a direction in the space: the rate at which the logarithm of the mass rises, at the template. It is zero
   * without a reach. */
  Raster
  ToGrowthRate(const TangentVector & direction) const;

  bool
  HasGrowth() const
  {
    return m_Options.reach != NoReach;
  }

  /** Whether a vector says what an image's total is. */
  bool
  HoldsTotals() const
  {
    return m_UsesTotals && HasGrowth();
  }

  const Density &
  GetTemplate() const
  {
    return *m_Template;
  }

  const Grid &
  GetGrid() const
  {
    return m_Template->grid;
  }

  /** The reach is a length or none, and never `auto`. */
  const MapOptions &
  GetOptions() const
  {
    return m_Options;
  }

  /** The weight of each voxel in the inner product, which is the same in every channel. */
  const std::vector<float> &
  GetWeights() const
  {
    return m_Weights ? *m_Weights : m_Template->mass;
  }

  std::size_t
  CountChannels() const
  {
    return lot::CountChannels(m_Options, GetGrid());
  }

  /** The number of values in a vector. */
  std::size_t
  GetLength() const
  {
    return CountChannels() * GetWeights().size();
  }

  /** The number of those values at which the template has mass. */
  std::size_t
  CountDimensions() const;

  /** The smallest variance that can be told from the solver's error. */
  double
  GetResolution() const;

  double
  SquaredLength(const TangentVector & vector) const;

  /** The part of the squared length that the exponential shows. It leaves out uniform growth, unless that holds totals.
   */
  double
  SquaredEffect(const TangentVector & vector) const;

  /** The values times the weights, whose plain dot product with another vector is the inner product. */
  std::vector<float>
  Weigh(TangentVector vector) const;

  /** The values times the roots of the weights, so that Euclidean distances are those of the space. */
  std::vector<float>
  ToEuclidean(TangentVector vector) const;
  /** The inverse of that, with zero where there is no weight. There must be GetLength() values. */
  TangentVector
  FromEuclidean(std::vector<float> values) const;

private:
  /** The masses are shares of the template's total here. */
  GrownMass
  GrowShares(const TangentVector & vector) const;

  std::shared_ptr<const Density> m_Template;
  MapOptions                     m_Options;
  bool                           m_UsesTotals{};
  /** This is null if the weights are the template's masses. */
  std::shared_ptr<const std::vector<float>> m_Weights;
};

class TangentSpace::Logarithm
{
public:
  Logarithm(TangentSpace space, const Execution & execution);

  /** The image may lie on any grid. Threads may call this at once. */
  TangentVector
  operator()(const Density & image, const Execution & execution) const;

private:
  TangentSpace m_Space;
  Mapper       m_Mapper;
};
} // namespace itk::lot

#endif
