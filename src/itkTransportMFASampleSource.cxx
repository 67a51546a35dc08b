#include "itkTransportMFASampleSource.h"

#include "model/Sampling.h"

namespace itk::lot
{
Sample
RunSample(ProcessObject &           filter,
          const TransportMFAModel & model,
          const SampleOptions &     options,
          const std::string &       label,
          std::uint64_t             number)
{
  Validate(options);
  const Model & state = *model.GetState();
  return Decode(state, Draw(state, options, label, number), Execution(filter));
}
} // namespace itk::lot
