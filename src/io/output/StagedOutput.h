#ifndef lot_io_output_StagedOutput_h
#define lot_io_output_StagedOutput_h

#include <filesystem>
#include <functional>

/** Every output goes through these. It is written in a private folder beside its destination, and synced and renamed
 * into place once it is whole, so a failure, a kill or a power cut leaves what was there before. */
namespace itk::lot
{
using Path = std::filesystem::path;

/** Fails now if the file could not be written later, or is an input or holds part of one. */
void
CheckOutputFile(const Path & destination, const std::vector<Path> & inputs = {});

/** Fails now if the folder could not be written later. It must be new or hold nothing but a cache, so that two runs
 * never mix their files. */
void
CheckOutputFolder(const Path & destination);

/** `write` gets a path with the destination's name. A file that is replaced keeps its mode. */
void
WriteFileWhole(const Path & destination, const std::function<void(const Path &)> & write);

/** `write` gets an empty folder. If several processes write one destination, all but one fail. */
void
WriteFolderWhole(const Path & destination, const std::function<void(const Path &)> & write);

/** Writes to a path that WriteFileWhole or WriteFolderWhole gave. */
void
WriteBytes(const Path & staged, const std::vector<std::string_view> & parts);

void
WriteText(const Path & destination, const std::string & text);

/** Does not wait for the disk, so a power cut may damage the file. Its reader must check it. */
void
WriteWithoutSync(const Path & destination, const std::vector<std::string_view> & parts);
} // namespace itk::lot

#endif
