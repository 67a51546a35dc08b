#ifndef lot_io_ModelFile_h
#define lot_io_ModelFile_h

#include "io/output/StagedOutput.h"

namespace itk::lot
{
struct Model;

constexpr unsigned int ModelFormatVersion = 2;

void
WriteModel(const Model & model, const Path & path);

/** Refuses a file that is cut short, altered, inconsistent or newer, with the reason. */
std::shared_ptr<const Model>
ReadModel(const Path & path);
} // namespace itk::lot

#endif
