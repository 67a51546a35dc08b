#ifndef lot_transport_Mapper_h
#define lot_transport_Mapper_h

#include "itkTransport/Options.h"
#include "transport/Solver.h"
#include "transport/Vicinity.h"

namespace itk::lot
{
/** Optimal transport maps from one template to targets on any grid. Threads may share a mapper. */
class Mapper
{
public:
  /** The template must outlive the mapper. */
  Mapper(const Density & templateDensity, const MapOptions & options, const Execution & execution);

  /** With a reach, the growth and the new mass make up the target at `totalRatio` times the template's total. */
  TransportMap
  Map(const Density & target, const Execution & execution, double totalRatio = 1) const;

private:
  /** Maps a target of unit mass, of which nothing is new. */
  TransportMap
  Solve(const Density & target, const Execution & execution) const;
  /** The part of the target that is new: what it has beyond the template's own mass, outside the vicinity. It is empty
   * if there is none. */
  std::vector<float>
  FindNewMass(const Density & target) const;

  MapOptions      m_Options;
  const Density & m_Template;
  /** Stands in for a template that is sheared, so that the cost would not separate by axis, or has thick slices. */
  std::unique_ptr<const Density> m_Regridded;
  const Density &                m_Source;
  std::unique_ptr<const Solver>  m_Solver;
  /** There is one only with a reach. */
  std::optional<Vicinity>  m_Vicinity;
  std::vector<std::size_t> m_OwnRemoteVoxels;
};
} // namespace itk::lot

#endif
