#ifndef lot_model_MapStore_h
#define lot_model_MapStore_h

#include "itkTransportOptions.h"
#include "model/PreparationFit.h"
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
  /** Prepares each scan. */
  MapStore(const Cohort &            cohort,
           const FittedPreparation & fitted,
           const MapOptions &        options,
           Notes &                   notes,
           const Execution &         execution);

  const Preparation &
  GetPreparation() const
  {
    return m_Preparation;
  }

  RowStore
  MakeRows(std::size_t rows, std::size_t length) const
  {
    return { rows, length };
  }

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
    return { m_Preparation.grid, m_Masses.Read(row), m_Scales[row].total };
  }

  /** The voxelwise mean, with the mean total. */
  Density
  GetMeanDensity(const Rows & rows, const Execution & execution) const;

  /** The maps from the template to these rows, in that order. */
  RowStore
  ComputeMaps(const Density & reference, const Rows & rows, const Execution & execution) const;

private:
  Preparation              m_Preparation;
  MapOptions               m_Options;
  std::vector<std::string> m_Names;
  RowStore                 m_Masses;
  std::vector<Scale>       m_Scales;
};
} // namespace itk::lot

#endif
