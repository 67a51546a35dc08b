#include "itkTransportAnalysis.h"

#include "itkTransport/Output.h"

namespace itk
{
void
TransportAnalysis::CheckOutputFolder(const std::string & folder)
{
  lot::CheckOutputFolder(folder);
}
} // namespace itk
