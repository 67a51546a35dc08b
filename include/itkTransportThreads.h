#ifndef itkTransportThreads_h
#define itkTransportThreads_h

#include "itkObject.h"
#include "itkObjectFactory.h"
#include "itkTransport/Option.h"

namespace itk
{
namespace lot
{
/** Declares the option "threads", for which zero stands for "all". */
LinearOptimalTransport_EXPORT Option
DeclareThreads(unsigned int & threads);
} // namespace lot

/** \class TransportThreads
 * \brief Chooses the number of threads for all of this module's work that the calling thread starts.
 *
 * Unlike ITK's global default, it leaves the other threads of a program alone. A filter's own number of work units
 * still comes first.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportThreads : public Object
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportThreads);

  using Self = TransportThreads;
  using Superclass = Object;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportThreads, Object);

  /** Takes a number, or "all" for the default. Returns the previous choice, with which it can be restored. */
  static std::string
  Choose(const std::string & threads);

protected:
  TransportThreads() = default;
  ~TransportThreads() override = default;
};
} // namespace itk

#endif
