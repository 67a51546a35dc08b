#ifndef lot_io_MapFiles_h
#define lot_io_MapFiles_h

#include "io/output/StagedOutput.h"
#include "itkTransport/MapSummary.h"

namespace itk::lot
{
/** Where a folder keeps one map of several, relative to that folder. */
struct MapFiles
{
  explicit MapFiles(const std::string & stem)
    : field("fields/" + stem + ".nrrd")
    , growth("growth/" + stem + ".nrrd")
    , newMass("new/" + stem + ".nrrd")
  {}

  /** Writes the growth and the new mass only if the map has them. */
  void
  Write(const MapImages & map, const Path & folder) const;

  std::string field;
  std::string growth;
  std::string newMass;
};
} // namespace itk::lot

#endif
