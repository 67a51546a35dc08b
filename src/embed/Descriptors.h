#ifndef lot_embed_Descriptors_h
#define lot_embed_Descriptors_h

#include "grid/Blur.h"
#include "transport/TangentSpace.h"

namespace itk::lot
{
/** Ways of seeing an image as a vector. */
enum class ViewKind : std::uint8_t
{
  /** Its map from the cohort's mean image, times the root of that image's mass. Distances are LOT distances. */
  Transport,
  /** The root of its mass. Distances are Hellinger distances. */
  Voxels,
  /** How steeply that root rises in each direction, pooled over small neighbourhoods. */
  Edges,
  /** The quantiles of the logarithm of its values, weighted by mass. This is the histogram's own transport map. */
  Histogram
};

constexpr std::size_t NumberOfViews = 4;
/** These come first, and keep where things lie. */
constexpr std::size_t                             NumberOfSpatialViews = 3;
constexpr std::array<const char *, NumberOfViews> ViewNames{ "transport", "voxels", "edges", "histogram" };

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
  /** If totals are kept, the views that read the image see it at its own scale. */
  Describer(TangentSpace meanSpace, bool keepsTotals);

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
  std::vector<float>
  DescribeHistogram(const Density & density, double ratio) const;

  TangentSpace m_Space;
  bool         m_KeepsTotals;
  Blur         m_Blocks;
  /** One over the root of each block's weight. */
  std::vector<float> m_MapScales;
  Blur               m_EdgeBlocks;
  Blur               m_EdgeSmoothing;
  Blur               m_EdgePooling;
  std::vector<float> m_TemplateQuantiles;
};
} // namespace itk::lot

#endif
