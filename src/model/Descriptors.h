#ifndef lot_model_Descriptors_h
#define lot_model_Descriptors_h

#include "transport/Blur.h"
#include "transport/Density.h"

namespace itk::lot
{
/** Three ways of seeing an image as a vector. */
enum class ViewKind : std::uint8_t
{
  /** Its map from the cohort's mean image, times the root of that image's mass. Distances are LOT distances. */
  Transport,
  /** The root of its mass. Distances are Hellinger distances. */
  Voxels,
  /** How steeply that root rises in each direction, pooled over small neighbourhoods. */
  Edges
};

constexpr std::size_t                             NumberOfViews = 3;
constexpr std::array<const char *, NumberOfViews> ViewNames{ "transport", "voxels", "edges" };

/** A brain then has blocks of 6 to 8 mm, which is about what PET resolves. */
constexpr std::size_t MostBlocks = 40'000;

/** Computes those vectors. A large image is summed over blocks first, which bounds their length. Threads may share one.
 */
class Describer
{
public:
  explicit Describer(const Density & reference);

  std::size_t
  GetLength(ViewKind kind) const;

  std::vector<float>
  DescribeMap(const std::vector<float> & field) const;
  std::vector<float>
  DescribeVoxels(const Density & density) const;
  std::vector<float>
  DescribeEdges(const Density & density) const;

private:
  const Density & m_Reference;
  Blur            m_Blocks;
  /** One over the root of each block's mass. */
  std::vector<float> m_MapScales;
  Blur               m_EdgeBlocks;
  Blur               m_EdgeSmoothing;
  Blur               m_EdgePooling;
};
} // namespace itk::lot

#endif
