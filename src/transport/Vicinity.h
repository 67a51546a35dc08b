#ifndef lot_transport_Vicinity_h
#define lot_transport_Vicinity_h

#include "grid/Density.h"
#include "grid/Geometry.h"
#include "itkTransport/Options.h"

namespace itk::lot
{
/** The places within the reach of a template's mass. Mass that appears elsewhere is new, since growing it from the
 * template's nearest edge would take a huge factor and a map that cannot spread it out again. */
class Vicinity
{
public:
  Vicinity(const Density & templateDensity, double reach);

  /** The voxels of a grid whose centres lie outside, in memory order. */
  std::vector<std::size_t>
  FindRemoteVoxels(const Grid & grid) const;

private:
  /** It is kept for blocks of the template's voxels, of about a quarter of the reach, with a margin round them. */
  Grid m_Blocks;
  /** Each block's squared distance from the template's mass. */
  std::vector<float> m_Distances;
  float              m_Limit;
};

/** The options with `auto` replaced by a length for this template, or by none for the exact solver. Throws if that
 * solver is asked for a length. */
MapOptions
ResolveReach(MapOptions options, const Density & templateDensity);
} // namespace itk::lot

#endif
