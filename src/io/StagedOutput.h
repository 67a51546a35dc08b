#ifndef lot_io_StagedOutput_h
#define lot_io_StagedOutput_h

#include <filesystem>
#include <functional>

/** Every output goes through these. It is written in a private folder beside its destination, and renamed into
 * place once it is whole, so a failure or a kill leaves what was there before. */
namespace itk::lot
{
using Path = std::filesystem::path;

/** Fails now if the file could not be written later, or is one of the inputs. */
void
CheckOutputFile(const Path & destination, const std::vector<Path> & inputs = {});

/** The same for a folder, which must be new or empty, so that two runs never mix their files. */
void
CheckOutputFolder(const Path & destination);

/** `write` gets a path with the destination's name. Files that it puts beside that path are moved too. */
void
WriteFileWhole(const Path & destination, const std::function<void(const Path &)> & write);

/** `write` gets an empty folder. */
void
WriteFolderWhole(const Path & destination, const std::function<void(const Path &)> & write);

/** For a path that one of those two gave. */
void
WriteBytes(const Path & staged, const std::vector<std::string_view> & parts);

void
WriteText(const Path & destination, const std::string & text);
} // namespace itk::lot

#endif
