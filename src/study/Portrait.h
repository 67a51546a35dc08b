#ifndef lot_study_Portrait_h
#define lot_study_Portrait_h

#include "grid/Blur.h"
#include "predict/Model.h"

namespace itk::lot
{
/** The measures by which a sample is compared with real scans. Realism defines them. */
struct Portrait
{
  double total{};
  double peak{};
  double volume{};
  double smoothness{};
  Grain  grain{};
  /** These are sums over blocks of voxels, at unit mass unless the model uses totals. */
  Eigen::VectorXf blocks;
};

/** Portrays images as a model sees them. The model and the cohort that it was fitted to must outlive it. */
class Portraitist
{
public:
  Portraitist(const Model & model, const Cohort & training, Execution execution);

  std::vector<Portrait>
  PortrayScans(const Rows & rows) const;

  /** The source is the model, or another on its grid. */
  std::vector<Portrait>
  PortraySamples(const MixtureModel & source, std::size_t count) const;

private:
  Portrait
  Portray(const Raster & image) const;

  const Model &  m_Model;
  const Cohort & m_Training;
  Execution      m_Execution;
  Blur           m_SumBlocks;
};
} // namespace itk::lot

#endif
