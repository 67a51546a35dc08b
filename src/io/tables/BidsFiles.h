#ifndef lot_io_tables_BidsFiles_h
#define lot_io_tables_BidsFiles_h

#include "io/output/StagedOutput.h"

#include <map>

namespace itk::lot
{
/** These are the parts of a BIDS name, such as rec and ac. */
using Entities = std::map<std::string, std::string>;

/** One PET scan of a BIDS folder. */
struct BidsScan
{
  /** It starts at the root. */
  Path path;
  /** Its folders give sub and ses. */
  Entities entities;
  /** This is its trc entity, or else its sidecar's TracerName. */
  std::string tracer{};

  /** Returns the entity as it is written, such as ses-1, or nothing if the scan lacks it. */
  std::string
  Spell(const std::string & key) const
  {
    const auto found = entities.find(key);
    return found == entities.end() ? "" : key + '-' + found->second;
  }
};

bool
IsBidsRoot(const Path & folder);

/** Returns the scans in the order of their paths, without their tracers. */
std::vector<BidsScan>
ListBidsScans(const Path & root);
} // namespace itk::lot

#endif
