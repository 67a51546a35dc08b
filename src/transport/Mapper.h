#ifndef lot_transport_Mapper_h
#define lot_transport_Mapper_h

#include "itkTransportMapSummary.h"
#include "itkTransportOptions.h"
#include "transport/Density.h"
#include "transport/Execution.h"

#include <memory>

namespace itk::lot
{
class SmoothSolver;

struct TransportMap
{
  /** T - id on the template's grid, in physical units and world axes. Zero where the template has no mass. */
  std::vector<float> field;
  MapSummary         summary;
};

/** Optimal transport maps from one template to targets on any grid. Threads may share a mapper. */
class Mapper
{
public:
  /** The template must outlive the mapper. */
  Mapper(const Density & reference, const MapOptions & options, const Execution & execution);

  TransportMap
  Map(const Density & target, const Execution & execution) const;

private:
  /** For a target with the source's spacing and axes. */
  TransportMap
  MapOnLattice(const Density & target, const Execution & execution) const;

  const Density & m_Reference;
  /** Stands in for a sheared template, on which the cost would not separate by axis. */
  std::unique_ptr<const Density>      m_Straightened;
  const Density &                     m_Source;
  std::shared_ptr<const SmoothSolver> m_Smooth;
};
} // namespace itk::lot

#endif
