#ifndef lot_study_Deviation_h
#define lot_study_Deviation_h

#include "itkTransport/Atlas.h"
#include "itkTransportDeviationResult.h"
#include "predict/Model.h"

namespace itk::lot
{
/** A DeviationTest compares scans, one at a time, with one class of a model. Threads may share one. */
class DeviationTest
{
public:
  /** Throws if the model has no controls, or if it is not plain which class they are. */
  DeviationTest(std::shared_ptr<const Model> model, const DeviationOptions & options, std::optional<Atlas> atlas = {});

  std::pair<Deviation, DeviationImages>
  Measure(const Scan & scan, const Execution & execution) const;

  const Model &
  GetModel() const
  {
    return *m_Model;
  }

  const Controls &
  GetControls() const
  {
    return m_Model->controls[m_Class];
  }

  const std::string &
  GetLabel() const
  {
    return m_Model->labels[m_Class];
  }

  const Grid &
  GetGrid() const
  {
    return m_Grid.GetGrid();
  }

  /** Returns the absolute z above which a voxel is significant or, with too few controls, beyond them all. */
  double
  GetThreshold() const
  {
    return GetControls().FindThreshold(SignificanceLevel);
  }

  bool
  CanBeSignificant() const;

  Notes
  GetNotes() const;

private:
  /** Returns one where the scan has data, and zero elsewhere. */
  Eigen::ArrayXf
  FindCovered(const PreparedScan & prepared) const;

  /** Returns the scan less the expected image, with zero where the scan has no data. */
  Eigen::ArrayXf
  FindResidual(const Density & density, const Eigen::ArrayXf & covered, const Eigen::ArrayXf & expected) const;

  /** Returns, at each voxel, the z of the width at which that is furthest from zero. */
  Eigen::ArrayXf
  ComputeZ(const Eigen::ArrayXf & residual, const VectorXd & design) const;

  void
  LocateClusters(const Raster &         z,
                 const Eigen::ArrayXf & residual,
                 const Eigen::ArrayXf & expected,
                 Deviation &            deviation) const;

  std::shared_ptr<const Model> m_Model;
  std::size_t                  m_Class;
  ControlGrid                  m_Grid;
  std::optional<Atlas>         m_Atlas;
};
} // namespace itk::lot

#endif
