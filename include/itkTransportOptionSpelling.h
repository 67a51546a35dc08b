#ifndef itkTransportOptionSpelling_h
#define itkTransportOptionSpelling_h

#include "LinearOptimalTransportExport.h"
#include "itkObject.h"
#include "itkObjectFactory.h"
#include "itkTransport/Text.h"

#include <algorithm>
#include <map>

namespace itk
{
/** \class TransportOptionSpelling
 * \brief Tells the library how a wrapped language names options, so that errors and notes name them that way.
 *
 * Wrapping cannot pass a function to lot::SetOptionSpelling, which C++ can call directly.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportOptionSpelling : public Object
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportOptionSpelling);

  using Self = TransportOptionSpelling;
  using Superclass = Object;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportOptionSpelling, Object);

  /** Gives an option a name of its own. All others get underscores for their dashes. */
  void
  Rename(const std::string & option, const std::string & name)
  {
    m_Names[option] = name;
  }

  /** Makes this the spelling of the whole process. */
  void
  Apply() const
  {
    lot::SetOptionSpelling([names = m_Names](std::string option) {
      if (const auto renamed = names.find(option); renamed != names.end())
      {
        return renamed->second;
      }
      std::replace(option.begin(), option.end(), '-', '_');
      return option;
    });
  }

protected:
  TransportOptionSpelling() = default;
  ~TransportOptionSpelling() override = default;

private:
  std::map<std::string, std::string> m_Names;
};
} // namespace itk

#endif
