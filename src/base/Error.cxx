#include "base/Error.h"

#include "itkMacro.h"

namespace itk::lot
{
void
Throw(const std::string & message)
{
  throw ExceptionObject("LinearOptimalTransport", 0, message, "");
}

std::string
Explain(const std::exception & error)
{
  if (dynamic_cast<const std::bad_alloc *>(&error) != nullptr)
  {
    return "there is not enough memory";
  }
  const auto *      itkError = dynamic_cast<const ExceptionObject *>(&error);
  const std::string message = itkError != nullptr ? itkError->GetDescription() : error.what();
  // ITK's macros start with the class and the address of the object.
  const std::size_t afterAddress = message.find("): ");
  return message.starts_with("ITK ERROR: ") && afterAddress != std::string::npos ? message.substr(afterAddress + 3)
                                                                                 : message;
}

void
RethrowConcerning(const std::string & name)
{
  try
  {
    throw;
  }
  catch (const ProcessAborted &)
  {
    throw;
  }
  catch (const std::exception & error)
  {
    Fail(name, ": ", Explain(error));
  }
}
} // namespace itk::lot
