#ifndef lot_cli_Inputs_h
#define lot_cli_Inputs_h

#include "itkTransportMFAModelReader.h"

namespace itk::lot::cli
{
inline TransportMFAModel::Pointer
LoadModel(const std::string & path)
{
  const auto reader = TransportMFAModelReader::New();
  reader->SetFileName(path);
  reader->Update();
  return reader->GetOutput();
}
} // namespace itk::lot::cli

#endif
