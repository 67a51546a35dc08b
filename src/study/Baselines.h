#ifndef lot_study_Baselines_h
#define lot_study_Baselines_h

#include "embed/MapStore.h"
#include "embed/View.h"
#include "grid/Blur.h"
#include "study/LinearPredictor.h"

namespace itk::lot
{
/** The name of the baseline that predicts one number for every scan. */
constexpr const char * TrainingMean = "training mean";

/** What a researcher would use instead: regularised linear predictors on the voxels, on smoothed voxels, on total
 * uptake alone, and on the covariates alone. Each is tuned and calibrated inside the training set, and those on images
 * are adjusted, as the model is. */
class Baselines
{
public:
  /** The covariates have a row for each training scan, and may have no columns. The target region may be null, and the
   * priors empty. */
  Baselines(const MapStore &            store,
            const MatrixXd &            covariates,
            const ImageProvider *       targetRegion,
            bool                        usesTotals,
            const FoldSource &          folds,
            const std::vector<double> & priors,
            const Execution &           execution);

  std::vector<std::string>
  GetNames() const;

  /** Each baseline's posteriors or number, for a scan and its prepared image. */
  std::vector<Classification>
  Predict(const Density & density, const Scan & scan, const VectorXd & covariates) const;

private:
  struct Observation
  {
    const Density & density;
    /** The first are those of the covariate baseline, and the second those whose effects are removed. */
    VectorXd covariates;
    VectorXd adjusted;
  };

  /** Gives a row of features. */
  using Describe = std::function<MatrixXd(const Observation &)>;

  struct Baseline
  {
    std::string     name;
    Describe        describe;
    LinearPredictor predictor;
  };

  Adjustment            m_Adjustment;
  std::vector<Baseline> m_Baselines;
};
} // namespace itk::lot

#endif
