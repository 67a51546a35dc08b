#ifndef lot_model_MapStore_h
#define lot_model_MapStore_h

#include "itkTransportOptions.h"
#include "model/Preparation.h"
#include "model/RowStore.h"

namespace itk::lot
{
/** What scaling to unit mass takes from an image: its mass in all, and in its brightest voxel. */
struct Scale
{
  double total{};
  double peak{};
};

/** A cohort's prepared densities, and the one source of their maps. */
class MapStore
{
public:
  /** Reads and prepares each scan, once. */
  MapStore(const Cohort &      cohort,
           const Preparation & preparation,
           const MapOptions &  options,
           const Execution &   execution);

  std::size_t
  GetNumberOfRows() const
  {
    return m_Scales.size();
  }

  const std::vector<Scale> &
  GetScales() const
  {
    return m_Scales;
  }

  Density
  GetDensity(std::size_t row) const
  {
    return { m_Grid, m_Masses.Read(row), m_Scales[row].total };
  }

  /** The voxelwise mean, with the mean total. */
  Density
  GetMeanDensity(const Rows & rows, const Execution & execution) const;

  /** The maps from the template to these rows, in that order. */
  RowStore
  ComputeMaps(const Density & reference, const Rows & rows, const Execution & execution) const;

private:
  Grid                     m_Grid;
  MapOptions               m_Options;
  std::vector<std::string> m_Names;
  RowStore                 m_Masses;
  std::vector<Scale>       m_Scales;
};
} // namespace itk::lot

#endif
