#ifndef lot_io_PreparedFolder_h
#define lot_io_PreparedFolder_h

#include "io/output/StagedOutput.h"
#include "io/tables/PreparedTables.h"

namespace itk::lot
{
/** How a cohort's scans become those of a prepared folder. */
struct FolderRecipe
{
  /** If it is null, the scans are written as they are loaded. */
  const Preparation * preparation{};
  /** These are the scans' own, if the preparation was fitted to them. */
  std::vector<Placement> placements{};
  /** Otherwise this is the mean of the scans that it was fitted to. */
  const Density * mean{};
  /** It may be null, and needs a preparation. */
  const Atlas * atlas{};
};

/** Writes each scan and its transform, cohort.csv with these columns of the cohort, and perhaps regions.csv. */
std::vector<PreparedRow>
WritePreparedScans(const Cohort &                   cohort,
                   const std::vector<std::string> & columns,
                   const FolderRecipe &             recipe,
                   const Path &                     folder,
                   Notes &                          notes,
                   const Execution &                execution);
} // namespace itk::lot

#endif
