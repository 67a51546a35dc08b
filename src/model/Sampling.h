#ifndef lot_model_Sampling_h
#define lot_model_Sampling_h

#include "itkTransport/Sample.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** Draws the numbered sample of a seed, from the whole mixture or, given a label, from that class. */
Code
Draw(const MixtureModel & model, const SampleOptions & options, const std::string & label, std::uint64_t number);

Sample
Decode(const MixtureModel & model, const Code & code, const Execution & execution);
} // namespace itk::lot

#endif
