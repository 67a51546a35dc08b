#ifndef lot_embed_Descriptors_h
#define lot_embed_Descriptors_h

#include "grid/Blur.h"
#include "transport/TangentSpace.h"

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

inline const char *
NameView(ViewKind kind)
{
  return ViewNames.at(static_cast<std::size_t>(kind));
}

/** A brain then has blocks of 6 to 8 mm, which is about what PET resolves. */
constexpr std::size_t MostBlocks = 40'000;

/** Computes those vectors. A large image is summed over blocks first, which bounds their length. Threads may share one.
 */
class Describer
{
public:
  explicit Describer(TangentSpace meanSpace);

  std::size_t
  GetLength(ViewKind kind) const;

  /** The vector is the image's logarithm in the space. The transport view reads only that, and the others only the
   * image. */
  std::vector<float>
  Describe(ViewKind kind, const Density & image, const TangentVector & vector) const;

private:
  std::vector<float>
  DescribeTransport(const TangentVector & vector) const;
  std::vector<float>
  DescribeEdges(const Density & density) const;

  TangentSpace m_Space;
  Blur         m_Blocks;
  /** One over the root of each block's weight. */
  std::vector<float> m_MapScales;
  Blur               m_EdgeBlocks;
  Blur               m_EdgeSmoothing;
  Blur               m_EdgePooling;
};
} // namespace itk::lot

#endif
