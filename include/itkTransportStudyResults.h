#ifndef itkTransportStudyResults_h
#define itkTransportStudyResults_h

#include "itkTransportRaster.h"

#include <map>
#include <string>

namespace itk::lot
{
/** With a 95% confidence interval, from resampling subjects. */
struct Estimate
{
  double value{};
  double low{};
  double high{};
};

/** How one classifier did on the held-out scans. */
struct Performance
{
  std::string name;
  /** accuracy, balanced_accuracy, auc and, given a positive class, sensitivity and specificity. */
  std::map<std::string, Estimate> metrics;
  double                          calibrationError{};
  /** For each label, the share of its scans that were recognised. NaN if none was tested. */
  std::vector<Estimate> sensitivities;
  /** Its balanced accuracy less the model's, on the same resamples. */
  Estimate lead;
  /** For each prediction. */
  std::vector<std::vector<double>> posteriors;
};

struct Prediction
{
  std::string name;
  std::string subject;
  std::string site;
  std::size_t fold{};
  /** Indices into the labels. */
  std::size_t              truth{};
  std::size_t              predicted{};
  double                   typicality{};
  std::vector<std::string> flags;
};

struct SiteResult
{
  std::string name;
  /** For each label. */
  std::vector<std::size_t> counts;
  double                   accuracy{};
};

struct Evaluation
{
  /** How scans were held out, in words. */
  std::string              design;
  std::vector<std::string> labels;
  /** Empty if none was named and the labels do not make it plain. */
  std::string             positive;
  std::vector<Prediction> predictions;
  /** The model's, and then each baseline's. */
  std::vector<Performance> performances;
  /** By true label, then predicted. */
  std::vector<std::vector<std::size_t>> confusion;
  std::vector<SiteResult>               sites;
  std::vector<std::string>              notes;
};

constexpr float SignificanceLevel = 0.05F;
/** The unit of a change when totals are not used. */
constexpr const char * SharesOfTotal = "share of the total";

struct RegionChange
{
  double      label{};
  std::size_t voxels{};
  /** The region's mean in the control group, or over all scans for a continuous variable, and its change. */
  double level{};
  double change{};
  /** Family-wise over the regions. */
  double p{};
};

struct ScanScore
{
  std::string name;
  std::string subject;
  double      variable{};
  /** Along a direction that was found without its subject. */
  double score{};
};

struct Comparison
{
  /** What the change is of, such as "AD minus CN", and what it is in. */
  std::string effect;
  std::string unit;
  /** The control group and the other. None for a continuous variable. */
  std::vector<std::string> groups;
  std::size_t              subjects{};
  double                   globalP{};
  std::vector<ScanScore>   scores;
  /** Between the scores and the variable, after adjustment. */
  double correlation{};

  Raster mean;
  /** From the mean image, for one standard deviation of the score. */
  Raster direction;
  /** The rise in the logarithm of the growth over the same step. It is empty for balanced transport. */
  Raster directionGrowth;
  /** At -2, -1, 0, 1 and 2 standard deviations. */
  std::vector<Raster> images;
  /** Uptake gained or lost, its t statistic, and its family-wise p-value. */
  Raster                    change;
  Raster                    t;
  Raster                    p;
  std::size_t               significantVoxels{};
  std::vector<RegionChange> regions;
  std::vector<std::string>  notes;
};
} // namespace itk::lot

#endif
