#ifndef lot_io_FileNames_h
#define lot_io_FileNames_h

#include "io/output/StagedOutput.h"

#include <optional>
#include <string>
#include <vector>

namespace itk::lot
{
/** The endings are in lower case, and the name in any. */
bool
EndsWithAny(const Path & path, const std::vector<std::string> & endings);

/** Whether it is named as either half of an Analyze or NIfTI pair. */
bool
IsHalfOfPair(const Path & path);

/** The file beside this one that has the ending in place of its own, in either case and perhaps compressed. */
std::optional<Path>
FindSibling(const Path & path, const std::string & ending);
} // namespace itk::lot

#endif
