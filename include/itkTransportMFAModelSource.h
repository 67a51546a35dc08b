#ifndef itkTransportMFAModelSource_h
#define itkTransportMFAModelSource_h

#include "LinearOptimalTransportExport.h"
#include "itkProcessObject.h"
#include "itkTransportMFAModel.h"

namespace itk
{
/** \class TransportMFAModelSource
 * \brief The base of process objects whose output is a TransportMFAModel.
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportMFAModelSource : public ProcessObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMFAModelSource);

  using Self = TransportMFAModelSource;
  using Superclass = ProcessObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(TransportMFAModelSource, ProcessObject);

  TransportMFAModel *
  GetOutput()
  {
    return static_cast<TransportMFAModel *>(this->GetPrimaryOutput());
  }

protected:
  TransportMFAModelSource()
  {
    this->ProcessObject::SetNumberOfRequiredOutputs(1);
    this->ProcessObject::SetNthOutput(0, TransportMFAModel::New());
  }

  ~TransportMFAModelSource() override = default;

  using Superclass::MakeOutput;
  DataObjectPointer
  MakeOutput(DataObjectPointerArraySizeType) override
  {
    return TransportMFAModel::New().GetPointer();
  }
};
} // namespace itk

#endif
