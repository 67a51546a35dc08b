#ifndef lot_transport_Mapper_h
#define lot_transport_Mapper_h

#include "itkTransportOptions.h"
#include "transport/Solver.h"

namespace itk::lot
{
/** Optimal transport maps from one template to targets on any grid. Threads may share a mapper. */
class Mapper
{
public:
  /** The template must outlive the mapper. */
  Mapper(const Density & templateDensity, const MapOptions & options, const Execution & execution);

  TransportMap
  Map(const Density & target, const Execution & execution) const;

private:
  const Density & m_Template;
  /** Stands in for a template that is sheared, so that the cost would not separate by axis, or has thick slices. */
  std::unique_ptr<const Density> m_Regridded;
  const Density &                m_Source;
  std::unique_ptr<const Solver>  m_Solver;
};
} // namespace itk::lot

#endif
