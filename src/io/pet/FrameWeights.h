#ifndef lot_io_pet_FrameWeights_h
#define lot_io_pet_FrameWeights_h

#include "io/pet/Acquisition.h"
#include "itkTransport/Options.h"

namespace itk::lot
{
/** Gives the factor on each slice of each frame, frame by frame, such that the frames add up to the image that the
 * options ask for. The acquisition may be null. Throws, with advice, if the options must choose and do not. */
std::vector<double>
WeighFrames(std::size_t frames, std::size_t slices, const Acquisition * acquisition, const ReadOptions & options);

/** Throws if the options need to know how the scan was taken. */
void
RequireNoAcquisition(const ReadOptions & options);
} // namespace itk::lot

#endif
