#include "itkTransportMFASampleSource.h"

#include "model/Sampling.h"
#include "predict/Model.h"

namespace itk::lot
{
Sample
RunDecode(ProcessObject & filter, const TransportMFAModel & model, const Code & code)
{
  return Decode(*model.GetState(), code, Execution(filter), SampleParts::Image);
}
} // namespace itk::lot
