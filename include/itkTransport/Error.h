#ifndef itkTransport_Error_h
#define itkTransport_Error_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Text.h"

namespace itk::lot
{
/** Throws an itk::ExceptionObject whose description is the message alone. */
[[noreturn]] LinearOptimalTransport_EXPORT void
Throw(const std::string & message);

/** Throws the message that Text makes of the parts. */
template <typename... TParts>
[[noreturn]] void
Fail(const TParts &... parts)
{
  Throw(Text(parts...));
}

/** Returns what went wrong, without ITK's file and line. */
LinearOptimalTransport_EXPORT std::string
Explain(const std::exception & error);

/** Throws the current exception again, with the name before its message unless it is an abort. */
[[noreturn]] LinearOptimalTransport_EXPORT void
RethrowConcerning(const std::string & name);

/** Runs the work, and starts the message of any failure with the name of the file or input that it concerns. */
template <typename TWork>
auto
Concerning(const std::string & name, const TWork & work)
{
  try
  {
    return work();
  }
  catch (...)
  {
    RethrowConcerning(name);
  }
}
} // namespace itk::lot

#endif
