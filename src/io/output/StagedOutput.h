#ifndef lot_io_output_StagedOutput_h
#define lot_io_output_StagedOutput_h

#include "itkTransport/Output.h"

/** Every output goes through these. It is written in a private folder beside its destination, and synced and renamed
 * into place once it is whole, so a failure, a kill or a power cut leaves what was there before. */
namespace itk::lot
{
/** `write` gets a path with the destination's name. A file that is replaced keeps its mode. */
void
WriteFileWhole(const Path & destination, const std::function<void(const Path &)> & write);

/** Writes to a path that WriteFileWhole or WriteFolderWhole gave. */
void
WriteBytes(const Path & staged, const std::vector<std::string_view> & parts);

/** Does not wait for the disk, so a power cut may damage the file. Its reader must check it. */
void
WriteWithoutSync(const Path & destination, const std::vector<std::string_view> & parts);
} // namespace itk::lot

#endif
