#ifndef itkTransport_StudyResults_h
#define itkTransport_StudyResults_h

#include "itkTransport/Cluster.h"

#include <map>
#include <memory>
#include <string>

namespace itk::lot
{
/** A Performance says how one method did on the held-out scans. */
struct Performance
{
  std::string name;
  /** For classes, the metrics are accuracy, balanced_accuracy, auc and, given a positive class, sensitivity and
   * specificity. For numbers, they are correlation, mean_absolute_error, root_mean_squared_error, coverage and
   * mean_width, of which the last two describe the predictions' intervals. */
  std::map<std::string, Estimate> metrics;
  double                          calibrationError{};
  /** A label's sensitivity is the share of its scans that were recognised, or NaN if none was tested. */
  std::vector<Estimate> sensitivities;
  /** The lead is how much higher this method's balanced accuracy is than the model's, or how much lower its mean
   * absolute error is, on the same resamples. */
  Estimate lead;
  /** Each prediction has a row of posteriors, or else a number. */
  std::vector<std::vector<double>> posteriors;
  std::vector<Estimate>            numbers;
};

struct Prediction
{
  std::string name;
  std::string subject;
  std::string site;
  std::size_t fold{};
  /** The truth and the prediction are indices into the labels. */
  std::size_t              truth{};
  std::size_t              predicted{};
  double                   typicality{};
  std::vector<std::string> flags;
  /** A numeric outcome has this in place of the two indices. */
  double trueNumber{};
};

struct SiteResult
{
  std::string name;
  /** Each label has a count of the site's scans. A numeric outcome has a single count. */
  std::vector<std::size_t> counts;
  double                   accuracy{};
  /** These are for a numeric outcome. An error is the prediction less the truth. */
  double meanAbsoluteError{};
  double meanError{};
};

struct Evaluation
{
  /** The design says in words how scans were held out. */
  std::string design;
  /** The outcome names the column of numbers that was predicted. If it is empty, there are labels. */
  std::string              outcome;
  std::vector<std::string> labels;
  /** The positive label is empty if none was named and the labels do not make it plain. */
  std::string             positive;
  std::vector<Prediction> predictions;
  /** The model's performance comes first, and then each baseline's. */
  std::vector<Performance> performances;
  /** The confusion matrix has a row for each true label, and a column for each predicted one. */
  std::vector<std::vector<std::size_t>> confusion;
  std::vector<SiteResult>               sites;
  std::vector<std::string>              notes;
};

/** A change has this unit when totals are not used. */
constexpr const char * SharesOfTotal = "share of the total";

struct RegionChange
{
  double      label{};
  std::size_t voxels{};
  /** The level is the region's mean in the control group, or over all scans for a continuous variable. */
  double level{};
  double change{};
  /** The p-value is family-wise over the regions. */
  double p{};
  /** The name is empty if the atlas gives none. */
  std::string name{};
  /** Among three or more groups, the contrast names the two whose difference is the change. */
  std::string contrast{};
};

struct ScanScore
{
  std::string name;
  std::string subject;
  double      variable{};
  /** The score lies along a direction that was found without its subject. */
  double score{};
};

struct PlacedCohort;

struct Comparison
{
  /** The effect says what the change is of, such as "AD minus CN". */
  std::string effect;
  std::string unit;
  /** The variable is the name of the column that was compared by. */
  std::string variable;
  /** The control group comes first. A continuous variable has no groups. */
  std::vector<std::string> groups;
  /** Each group has a number of subjects, and of scans. */
  std::vector<std::size_t> groupSubjects;
  std::vector<std::size_t> groupScans;
  std::size_t              subjects{};
  /** The methods are sentences that say how the prepared scans were compared, for a paper. */
  std::vector<std::string> methods;
  /** The report needs the scans and their preparation. */
  std::shared_ptr<const PlacedCohort> scans;
  double                              globalP{};
  std::vector<ScanScore>              scores;
  /** The correlation is between the scores and the variable, after adjustment. It is NaN for three or more groups. */
  double correlation{};

  Raster mean;
  /** The direction is the field from the mean image for one step: half of the difference between two groups, or one
   * standard deviation of a continuous variable. */
  Raster direction;
  /** The rise in the logarithm of the growth over the same step. It is empty for balanced transport. */
  Raster directionGrowth;
  /** The growth's share is of the direction's squared length, and the rest is displacement. */
  double growthShare{};
  /** The images lie at -2, -1, 0, 1 and 2 steps, and each has a name, such as a group's. */
  std::vector<Raster>      images;
  std::vector<std::string> imageNames;

  /** The change is the uptake gained or lost, in the unit and in percent of the controls' level or else the mean. */
  Raster change;
  Raster percentChange;
  /** This is Welch's t, or an F for three or more groups. It is zero where nothing was tested. */
  Raster t;
  double clusterThreshold{};
  /** Each voxel has the family-wise p-value of its cluster, and its own from the voxelwise test. */
  Raster p;
  Raster voxelP;
  /** These count the voxels at or below SignificanceLevel in those two images. */
  std::size_t significantVoxels{};
  std::size_t significantVoxelsAlone{};
  /** The clusters of all measures are sorted by p, and then by mass. */
  std::vector<Cluster>      clusters;
  std::vector<RegionChange> regions;
  std::vector<std::string>  notes;
};
} // namespace itk::lot

#endif
