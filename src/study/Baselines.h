#ifndef lot_study_Baselines_h
#define lot_study_Baselines_h

#include "model/MapStore.h"
#include "model/View.h"
#include "statistics/Folds.h"
#include "transport/Blur.h"

namespace itk::lot
{
/** What a researcher would use instead: regularised linear classifiers on the voxels, on total uptake alone, and on
 * the covariates alone. Each is tuned and calibrated inside the training set, as the model is. */
class Baselines
{
public:
  /** The covariates have a row for each training scan, and may have no columns. The target region may be null. */
  Baselines(const MapStore &      store,
            const Matrix &        covariates,
            const ImageProvider * targetRegion,
            bool                  usesTotals,
            const Grouping &      classes,
            const Grouping &      subjects,
            unsigned int          seed,
            const Execution &     execution);

  std::vector<std::string>
  GetNames() const;

  /** Each baseline's posteriors for a prepared scan. */
  std::vector<Vector>
  Classify(const Density & density, const Vector & covariates) const;

private:
  struct Linear
  {
    std::string name;
    /** The logits of x are [x 1] times these. */
    Matrix weights;
  };

  std::vector<float>
  DescribeVoxels(const Density & density) const;
  double
  MeasureUptake(const Density & density) const;

  bool                m_UsesTotals;
  Blur                m_Blocks;
  View                m_Voxels;
  std::vector<float>  m_TargetRegion;
  std::vector<Linear> m_Classifiers;
};
} // namespace itk::lot

#endif
