#ifndef itkTransportMFAModelWriter_h
#define itkTransportMFAModelWriter_h

#include "LinearOptimalTransportExport.h"
#include "itkProcessObject.h"
#include "itkTransportMFAModel.h"

namespace itk
{
/** \class TransportMFAModelWriter
 * \brief Writes a model as one HDF5 file, which appears whole or not at all.
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportMFAModelWriter : public ProcessObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMFAModelWriter);

  using Self = TransportMFAModelWriter;
  using Superclass = ProcessObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportMFAModelWriter, ProcessObject);

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  itkSetStringMacro(FileName);
  itkGetStringMacro(FileName);

  /** Writes each time, as the writers of images do. */
  void
  Update() override;

protected:
  TransportMFAModelWriter();
  ~TransportMFAModelWriter() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::string m_FileName;
};

inline void
WriteTransportModel(const TransportMFAModel * model, const std::string & path)
{
  const auto writer = TransportMFAModelWriter::New();
  writer->SetModel(model);
  writer->SetFileName(path);
  writer->Update();
}
} // namespace itk

#endif
