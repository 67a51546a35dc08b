#ifndef lot_model_NaturalSample_h
#define lot_model_NaturalSample_h

#include "model/Sampling.h"

namespace itk::lot
{
/** Makes the image of a code that has particulars, from the tangent vector of its coordinates. It leaves the label
 * empty. */
Sample
MakeNaturalSample(const MixtureModel & model,
                  const Code &         code,
                  TangentVector        vector,
                  SampleParts          parts,
                  const Execution &    execution);
} // namespace itk::lot

#endif
