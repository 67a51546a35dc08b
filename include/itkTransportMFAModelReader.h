#ifndef itkTransportMFAModelReader_h
#define itkTransportMFAModelReader_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportMFAModelSource.h"

namespace itk
{
/** \class TransportMFAModelReader
 * \brief Reads a model file. One that is cut short, altered or newer is refused with the reason.
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportMFAModelReader : public TransportMFAModelSource
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMFAModelReader);

  using Self = TransportMFAModelReader;
  using Superclass = TransportMFAModelSource;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportMFAModelReader, TransportMFAModelSource);

  itkSetStringMacro(FileName);
  itkGetStringMacro(FileName);

  /** Returns whether the file starts as a model does, or is named as one, though it may be missing or damaged. */
  static bool
  IsModelFile(const std::string & path);

protected:
  TransportMFAModelReader() = default;
  ~TransportMFAModelReader() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::string m_FileName;
};

inline TransportMFAModel::Pointer
ReadTransportModel(const std::string & path)
{
  const auto reader = TransportMFAModelReader::New();
  reader->SetFileName(path);
  reader->Update();
  return reader->GetOutput();
}
} // namespace itk

#endif
