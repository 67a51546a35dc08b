#ifndef lot_io_pet_SidecarAcquisition_h
#define lot_io_pet_SidecarAcquisition_h

#include "io/output/StagedOutput.h"
#include "io/pet/Acquisition.h"

#include <memory>

namespace itk::lot
{
/** Reads the fields of BIDS, or else those that dcm2niix writes. The scan need not have a sidecar. */
std::shared_ptr<const Acquisition>
OpenSidecarAcquisition(const Path & scan, std::size_t frames);
} // namespace itk::lot

#endif
