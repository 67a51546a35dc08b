#ifndef lot_io_tables_PreparedTables_h
#define lot_io_tables_PreparedTables_h

#include "study/RegionMeans.h"

namespace itk::lot
{
/** What was written for one scan, and found out on the way. The paths start at the folder. */
struct PreparedRow
{
  std::string path;
  /** It is empty if the scan was not moved. */
  std::string              transform;
  Placement                placement;
  std::vector<std::string> flags;
  double                   negativeShare{};
  double                   outsideShare{};
  std::vector<RegionMean>  regions;
  /** This is the unit of the regions' means, if it is known. */
  std::string unit;
};

/** Returns cohort.csv, which keeps these columns of the cohort. */
std::string
FormatPreparedCohort(const Cohort &                   cohort,
                     const std::vector<std::string> & columns,
                     const std::vector<PreparedRow> & rows);

/** Returns regions.csv, with a row for each region of each scan. */
std::string
FormatRegionMeans(const Cohort & cohort, const Atlas & atlas, const std::vector<PreparedRow> & rows);

/** Names the regions that some scan does not cover whole. */
void
NotePartialRegions(const Atlas & atlas, const std::vector<PreparedRow> & rows, Notes & notes);
} // namespace itk::lot

#endif
