#ifndef lot_study_Baselines_h
#define lot_study_Baselines_h

#include "cohort/Folds.h"
#include "embed/MapStore.h"
#include "embed/View.h"
#include "grid/Blur.h"

namespace itk::lot
{
/** What a researcher would use instead: regularised linear classifiers on the voxels, on smoothed voxels, on total
 * uptake alone, and on the covariates alone. Each is tuned and calibrated inside the training set, as the model is. */
class Baselines
{
public:
  /** The covariates have a row for each training scan, and may have no columns. The target region may be null. */
  Baselines(const MapStore &      store,
            const MatrixXd &      covariates,
            const ImageProvider * targetRegion,
            bool                  usesTotals,
            const FoldSource &    foldSource,
            const Execution &     execution);

  std::vector<std::string>
  GetNames() const;

  /** Each baseline's posteriors for a prepared scan. */
  std::vector<VectorXd>
  Classify(const Density & density, const VectorXd & covariates) const;

private:
  struct Linear
  {
    std::string name;
    /** Gives a row of features for a prepared scan and its covariates. */
    std::function<MatrixXd(const Density &, const VectorXd &)> describe;
    /** The logits of x are [x 1] times these. */
    MatrixXd weights;
  };

  std::vector<Linear> m_Classifiers;
};
} // namespace itk::lot

#endif
