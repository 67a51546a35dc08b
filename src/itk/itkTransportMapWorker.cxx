#include "itkTransportMapWorker.h"

#include "io/DiskStorage.h"

namespace itk
{
void
TransportMapWorker::GenerateData()
{
  lot::DoMapJobs({ m_Jobs.begin(), m_Jobs.end() }, lot::Execution(*this));
}

void
TransportMapWorker::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfJobs: " << m_Jobs.size() << '\n';
}
} // namespace itk
