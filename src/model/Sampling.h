#ifndef lot_model_Sampling_h
#define lot_model_Sampling_h

#include "itkTransportSample.h"
#include "model/Model.h"

namespace itk::lot
{
/** Draws the numbered sample of a seed, from the whole mixture or, given a label, from that class. */
Code
Draw(const Model & model, const SampleOptions & options, const std::string & label, std::uint64_t number);

Sample
Decode(const Model & model, const Code & code, const Execution & execution);
} // namespace itk::lot

#endif
