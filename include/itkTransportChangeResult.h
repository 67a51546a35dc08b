#ifndef itkTransportChangeResult_h
#define itkTransportChangeResult_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/LabelImage.h"
#include "itkTransport/Options.h"

namespace itk::lot
{
/** ChangeOptions says how two scans of one patient are compared. */
struct ChangeOptions
{
  /** Scales the second scan to the first one's total. */
  bool relative{};
  /** Subtracts nothing, and maps the whole scans. */
  bool keepBackground{};
  /** A lesion's peak is at least this many times the uptake around it. */
  double contrast{ 2 };
  /** Uptake that fills more than a ball of this diameter is background. Zero chooses 100 to 120, by the size of the
   * body, or more if a region needs it. */
  double largest{};
  /** An automatic reach follows each lesion's size. */
  MapOptions map{ MakeGrowingMapOptions() };
};

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(ChangeOptions & options);

constexpr double NotMeasured = std::numeric_limits<double>::quiet_NaN();

/** A LesionMeasures holds what one scan shows of a lesion, above the background. */
struct LesionMeasures
{
  /** The total is the sum of the values times the volume of a voxel. */
  double total{};
  double peak{};
  /** The volume counts the voxels that reach 40% of the peak. */
  double volume{};
  /** The background is the mean of what was subtracted. */
  double background{};
  /** The centroid is in ITK's LPS space. It is NaN if the lesion is absent. */
  Triple centroid{ NotMeasured, NotMeasured, NotMeasured };
};

enum class LesionStatus : std::uint8_t
{
  Persistent,
  New,
  Gone
};

/** Returns "persistent", "new" or "gone". */
LinearOptimalTransport_EXPORT std::string
NameStatus(LesionStatus status);

struct LesionChange
{
  /** The label is that of the user's region, or else the lesion's rank by its total. */
  double         label{};
  LesionStatus   status{};
  LesionMeasures before;
  LesionMeasures after;
  /** The ratio is the total after over the total before. A new lesion has none. */
  double ratio{ NotMeasured };
  /** The shift is the distance between the centroids. */
  double shift{ NotMeasured };
  /** The reach is that of the lesion's map, if it has one. */
  double reach{ NotMeasured };
};

/** A Change is what became of the uptake between two scans. All its images lie on the first scan's grid. */
struct Change
{
  std::vector<LesionChange> lesions;
  /** Each lesion's label marks where it was measured. */
  LabelImage labels;

  /** The scans are prepared, and in one unit. */
  std::array<Raster, 2> scans;
  std::string           unit;
  /** The map takes the first of these to the second. They hold the lesions' uptake above the background, unless the
   * whole scans were mapped. */
  std::array<Raster, 2> mapped;
  bool                  mapsWholeScans{};
  bool                  subtractsBackground{};

  /** The growth is in percent, so that 0 is no change and -100 is gone. */
  Raster growth;
  Raster displacement;
  Raster newUptake;

  /** The ratio is that of the whole scans' totals. */
  double totalRatio{};
  /** The reach is that of the whole scans' map, or else the median of the lesions' own. */
  double reach{ NotMeasured };
  /** The round trip is the L1 distance between the map's result and its target, as a share of the target. */
  double                   roundTrip{};
  std::vector<std::string> notes;
};
} // namespace itk::lot

#endif
