#ifndef itkTransport_Options_h
#define itkTransport_Options_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Option.h"

#include <cstdint>
#include <limits>

namespace itk::lot
{
enum class SolverKind : std::uint8_t
{
  Smooth,
  Exact
};

/** The reach of balanced transport, in which mass only moves. */
constexpr double NoReach = std::numeric_limits<double>::infinity();
/** Asks for a quarter of the template's root-mean-square radius, and at least two voxels. */
constexpr double AutoReach = 0;

/** How a transport map is computed. */
struct MapOptions
{
  SolverKind   solver{ SolverKind::Smooth };
  double       blur{ 1.0 };
  double       tolerance{ 1e-3 };
  unsigned int maximumEvaluations{ 1000 };
  /** A length. Changes over much less than it are movement, and those over much more are growth. */
  double reach{ NoReach };
};

/** The defaults of whatever studies or models scans, where uptake may grow. */
inline MapOptions
MakeGrowingMapOptions()
{
  MapOptions options;
  options.reach = AutoReach;
  return options;
}

/** Frames counted from 1. A first of zero chooses none, and a last of zero means all that there are. */
struct FrameRange
{
  unsigned int first{};
  unsigned int last{};
  /** A window of time, in seconds after the injection, takes the place of the numbers unless it is empty. */
  double from{};
  double to{};

  bool
  IsWindow() const
  {
    return to > from;
  }
};

/** Frames have equal weights anyway if nothing gives their durations. */
enum class FrameWeights : std::uint8_t
{
  Duration,
  Equal
};

/** How one scalar image is taken from a scan's file. A file that holds only one ignores the numbers of frames and
 * channels. */
struct ReadOptions
{
  FrameRange frames;
  /** Counted from 1. */
  unsigned int channel{};
  FrameWeights frameWeights{ FrameWeights::Duration };
  /** Converts to SUV by body weight. */
  bool suv{};
};

/** How a cohort's table is read. */
struct TableOptions
{
  std::string pathColumn{ "path" };
  std::string labelColumn{ "label" };
  std::string subjectColumn{ "subject" };
  std::string series;
  /** It chooses among the scans of a BIDS folder. */
  std::string tracer{};
  /** It chooses among them too, by parts of their names such as rec-ac. */
  std::string entities{};
  /** This 4D file has a volume for each row of a table that has no paths. */
  std::string images{};
};

enum class Alignment : std::uint8_t
{
  None,
  Centre,
  Moments,
  Rigid,
  Affine
};

enum class Coverage : std::uint8_t
{
  Common,
  All
};

/** How scans are made ready for transport. */
struct PreparationOptions
{
  Alignment align{ Alignment::None };
  Coverage  coverage{ Coverage::Common };
  /** Zero keeps the scans' own. */
  double      spacing{};
  double      smooth{};
  bool        useTotal{};
  ReadOptions read;

  /** Whether totals count in the scans' own unit. SUV exists to make them comparable, so it implies that they do. */
  bool
  KeepsTotals() const
  {
    return useTotal || read.suv;
  }
};

/** Where a cohort's maps are kept. Neither changes a result. */
struct StorageOptions
{
  /** In gigabytes. */
  double      memory{ 2 };
  std::string cache;
};

struct EmbeddingOptions
{
  MapOptions     map;
  StorageOptions storage;
};

/** Auto averages several views by their evidence. Transport blends Tangent, Image, Shared and Kernel. */
enum class Rule : std::uint8_t
{
  Auto,
  Transport,
  Tangent,
  Image,
  Shared,
  Kernel,
  Total
};

/** How a model is fitted. Zero leaves a number for the fit to choose. */
struct FitOptions
{
  unsigned int   templates{ 1 };
  unsigned int   components{};
  Rule           rule{ Rule::Auto };
  double         shrinkage{};
  unsigned int   seed{};
  MapOptions     map{ MakeGrowingMapOptions() };
  StorageOptions storage;
  /** This column's numbers are predicted in place of the labels. */
  std::string outcome{};
  /** What these columns explain is removed. The categorical ones are those whose numbers name groups. */
  std::vector<std::string> adjust{};
  std::vector<std::string> categorical{};
  /** The default rule uses these views, or all if there are none. */
  std::vector<std::string> views{};
  /** Samples can be given these columns, besides the outcome and those that are adjusted for. */
  std::vector<std::string> conditionOn{};
};

/** The texts name columns of the cohort's table, except that `positive` names a label. */
struct EvaluationOptions
{
  unsigned int             folds{ 5 };
  std::string              groupBy;
  std::string              siteColumn{ "site" };
  std::string              positive;
  std::vector<std::string> covariates;
  std::vector<std::string> categorical;
  FitOptions               fit;
};

/** The texts name columns of the cohort's table, except that `contrast` names groups. */
struct ComparisonOptions
{
  std::string              by;
  std::vector<std::string> contrast;
  std::vector<std::string> adjust;
  std::vector<std::string> categorical;
  unsigned int             permutations{ 999 };
  unsigned int             seed{};
  MapOptions               map{ MakeGrowingMapOptions() };
  StorageOptions           storage;
  /** If this names a column, each subject's change over it is what is compared. */
  std::string time{};
  /** Clusters form where a voxel's one-sided p-value is below this. */
  double clusterP{ 0.001 };
};

struct ClassifyOptions
{
  double falseAlarmRate{ 0.01 };
  /** As in StorageOptions. It limits how many images are classified at once. */
  double memory{ 2 };
};

/** A Gaussian draw is the paper's: the template pushed along a draw of the components. A natural one is also unfolded,
 * and gets the noise term and the cohort's values and grain. */
enum class DrawKind : std::uint8_t
{
  Natural,
  Gaussian
};

struct SampleOptions
{
  unsigned int seed{};
  double       spread{ 1 };
  DrawKind     draw{ DrawKind::Natural };
  /** Each is COLUMN=VALUE. */
  std::vector<std::string> given{};
};

struct VariationOptions
{
  unsigned int seed{};
  double       spread{ 1 };
};

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(MapOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(ReadOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(TableOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(PreparationOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(ClassifyOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(FitOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(StorageOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(EmbeddingOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(EvaluationOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(ComparisonOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(SampleOptions & options);

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(VariationOptions & options);
} // namespace itk::lot

#endif
