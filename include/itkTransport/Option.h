#ifndef itkTransport_Option_h
#define itkTransport_Option_h

#include "LinearOptimalTransportExport.h"

#include <functional>
#include <string>
#include <vector>

namespace itk::lot
{
/** An Option is one setting, bound to the struct that holds it. Its flag, its check and its entry in a model file all
 * follow from this declaration. */
struct Option
{
  std::string name;
  std::string help;
  /** The range gives the allowed values in words. */
  std::string                  range;
  std::function<std::string()> get;
  /** The setter throws, naming the option and its range, if the text is not an allowed value. */
  std::function<void(const std::string &)> set;
  /** A flag takes no value on the command line, and means "yes". */
  bool isFlag{};
  /** A list takes several values, which are joined by line breaks. */
  bool isList{};
  bool isRequired{};
  /** An option that does not affect the result is kept out of a model. */
  bool affectsResult{ true };
};

LinearOptimalTransport_EXPORT std::vector<std::string>
ListOptionNames(const std::vector<Option> & options);

/** Returns the option of that name, and throws if there is none. */
LinearOptimalTransport_EXPORT Option
FindOption(const std::vector<Option> & options, const std::string & name);

/** Throws, naming the first setting that is out of range. */
template <typename TOptions>
void
Validate(TOptions options)
{
  for (const Option & option : Declare(options))
  {
    option.set(option.get());
  }
}

LinearOptimalTransport_EXPORT std::vector<Option>
KeepThoseAffectingResults(std::vector<Option> options);

/** Returns one "name: value" line for each setting. */
LinearOptimalTransport_EXPORT std::string
ListSettings(const std::vector<Option> & options, const std::string & indent);

template <typename TOptions>
std::string
ToText(TOptions options, const std::string & indent = {})
{
  return ListSettings(Declare(options), indent);
}
} // namespace itk::lot

/** Gives a class with a member m_Options access to all its settings at once, and to each by the name that it has on
 * the command line. A value out of range is refused, here or when the class is updated. */
#define itkTransportOptionsMacro(type)                                \
  const type & GetOptions() const                                     \
  {                                                                   \
    return m_Options;                                                 \
  }                                                                   \
  void SetOptions(const type & options)                               \
  {                                                                   \
    if (lot::ToText(options) != lot::ToText(m_Options))               \
    {                                                                 \
      m_Options = options;                                            \
      this->Modified();                                               \
    }                                                                 \
  }                                                                   \
  std::vector<std::string> GetOptionNames() const                     \
  {                                                                   \
    auto options = m_Options;                                         \
    return lot::ListOptionNames(lot::Declare(options));               \
  }                                                                   \
  std::string GetOption(const std::string & name) const               \
  {                                                                   \
    auto options = m_Options;                                         \
    return lot::FindOption(lot::Declare(options), name).get();        \
  }                                                                   \
  void SetOption(const std::string & name, const std::string & value) \
  {                                                                   \
    auto options = m_Options;                                         \
    lot::FindOption(lot::Declare(options), name).set(value);          \
    this->SetOptions(options);                                        \
  }                                                                   \
  static_assert(true)

/** Defines ITK's usual setter and getter, for a number among the options. */
#define itkTransportNumberMacro(Name, type, member) \
  type Get##Name() const                            \
  {                                                 \
    return m_Options.member;                        \
  }                                                 \
  void Set##Name(type value)                        \
  {                                                 \
    auto options = m_Options;                       \
    options.member = value;                         \
    this->SetOptions(options);                      \
  }                                                 \
  static_assert(true)

/** Defines ITK's usual setter and getter, for an option that is a word. */
#define itkTransportChoiceMacro(Name, option) \
  std::string Get##Name() const               \
  {                                           \
    return this->GetOption(option);           \
  }                                           \
  void Set##Name(const std::string & word)    \
  {                                           \
    this->SetOption(option, word);            \
  }                                           \
  static_assert(true)

#endif
