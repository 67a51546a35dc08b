#include "itkTransportMFAModelReader.h"

#include "io/FileNames.h"
#include "io/ModelFile.h"
#include "io/Seal.h"

namespace itk
{
bool
TransportMFAModelReader::IsModelFile(const std::string & path)
{
  return lot::HasSeal(path) || (lot::EndsWithAny(path, { ".h5" }) && !std::filesystem::is_directory(path));
}

void
TransportMFAModelReader::GenerateData()
{
  this->GetOutput()->SetState(lot::ReadModel(m_FileName));
}

void
TransportMFAModelReader::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << m_FileName << '\n';
}
} // namespace itk
