#ifndef lot_embed_MapStore_h
#define lot_embed_MapStore_h

#include "cohort/Copies.h"
#include "embed/RowStore.h"
#include "itkTransport/Options.h"
#include "prepare/PreparationFit.h"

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
  /** Prepares each scan. The memory budget leaves room for this many whole images that the caller will hold. */
  MapStore(const Cohort &            cohort,
           const FittedPreparation & fitted,
           Storage                   storage,
           std::size_t               heldImages,
           Notes &                   notes,
           const Execution &         execution);

  const Preparation &
  GetPreparation() const
  {
    return m_Preparation;
  }

  const std::vector<Placement> &
  GetPlacements() const
  {
    return m_Placements;
  }

  RowStore
  MakeRows(std::size_t rows, std::size_t length) const
  {
    return { rows, length, m_Budget };
  }

  /** For work on whole images, within the memory budget. */
  Execution
  Limit(const Execution & execution) const
  {
    return execution.Within(m_Storage.memory, m_Masses.GetLength());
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

  std::vector<double>
  GetTotals() const;

  /** The row and its file, for messages. */
  const std::string &
  GetName(std::size_t row) const
  {
    return m_Names[row];
  }

  /** Groups the rows whose prepared images and totals are the same. */
  Grouping
  FindCopies() const
  {
    return GroupByKey(m_Fingerprints);
  }

  const RowStore &
  GetMasses() const
  {
    return m_Masses;
  }

  Density
  GetDensity(std::size_t row) const
  {
    return { m_Preparation.grid, m_Masses.Read(row), m_Scales[row].total };
  }

  /** The voxelwise mean, with the mean total. */
  Density
  GetMeanDensity(const Rows & rows, const Execution & execution) const;

  /** The tangent vectors of these rows, in that order. */
  RowStore
  ComputeMaps(const TangentSpace & space, const Rows & rows, const Execution & execution) const;

private:
  Preparation                m_Preparation;
  std::vector<Placement>     m_Placements;
  Storage                    m_Storage;
  std::shared_ptr<RowBudget> m_Budget;
  std::vector<std::string>   m_Names;
  std::vector<Scale>         m_Scales;
  std::vector<std::size_t>   m_Fingerprints;
  RowStore                   m_Masses;
};
} // namespace itk::lot

#endif
