#ifndef itkTransportAnalysis_h
#define itkTransportAnalysis_h

#include "LinearOptimalTransportExport.h"
#include "itkProcessObject.h"
#include "itkSimpleDataObjectDecorator.h"

namespace itk
{
/** \class TransportAnalysis
 * \brief The base of process objects whose results are read through getters.
 *
 * ITK decides by an output's time stamp whether to run again, so this has a token output.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportAnalysis : public ProcessObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportAnalysis);

  using Self = TransportAnalysis;
  using Superclass = ProcessObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(TransportAnalysis, ProcessObject);

  /** Throws now if results could not be written to the folder later. It must be new, or hold nothing but a cache. */
  static void
  CheckOutputFolder(const std::string & folder);

protected:
  TransportAnalysis()
  {
    this->ProcessObject::SetNthOutput(0, SimpleDataObjectDecorator<bool>::New());
  }

  ~TransportAnalysis() override = default;

  /** The token takes no information from the inputs. */
  void
  GenerateOutputInformation() override
  {}
};
} // namespace itk

#endif
