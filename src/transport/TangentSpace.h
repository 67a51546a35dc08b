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

/** The linear space in which images are represented by their transport from one template.
 *
 * There is a channel for the displacement along each world axis. Lengths are weighted by the template's mass, so they
 * approximate Wasserstein distances. Copies share the template, and threads may share a space. */
class TangentSpace
{
public:
  TangentSpace() = default;
  TangentSpace(Density templateDensity, const MapOptions & options);

  /** Takes images into a space. It holds a solver's memory, so keep one only while there are images to map. */
  class Logarithm;

  /** The image, on the template's grid, that a vector stands for. */
  Density
  Exponential(const TangentVector & vector, const Execution & execution) const;

  /** The displacement field of a vector. */
  Raster
  ToField(const TangentVector & vector) const;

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

  const MapOptions &
  GetOptions() const
  {
    return m_Options;
  }

  /** The weight of each voxel in the inner product, which is the same in every channel. */
  const std::vector<float> &
  GetWeights() const
  {
    return m_Template->mass;
  }

  std::size_t
  CountChannels() const
  {
    return GetGrid().dimension;
  }

  /** The number of values in a vector. */
  std::size_t
  GetLength() const
  {
    return CountChannels() * GetWeights().size();
  }

  /** The number of those values that have a weight. */
  std::size_t
  CountDimensions() const;

  /** The smallest variance that can be told from the solver's error. */
  double
  GetResolution() const;

  double
  SquaredLength(const TangentVector & vector) const;

  /** The values times the weights, whose plain dot product with another vector is the inner product. */
  std::vector<float>
  Weigh(TangentVector vector) const;

  /** The values times the roots of the weights, so that Euclidean distances are those of the space. */
  std::vector<float>
  ToEuclidean(TangentVector vector) const;

private:
  std::shared_ptr<const Density> m_Template;
  MapOptions                     m_Options;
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
