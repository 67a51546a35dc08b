#ifndef itkTransportOption_h
#define itkTransportOption_h

#include <functional>
#include <string>
#include <vector>

namespace itk::lot
{
/** One setting, bound to the struct that holds it. Its flag, its check and its entry in a model file all follow from
 * this declaration. */
struct Option
{
  std::string name;
  std::string help;
  /** The values allowed, in words. */
  std::string                  range;
  std::function<std::string()> get;
  /** Throws, naming the option and its range, if the text is not an allowed value. */
  std::function<void(const std::string &)> set;
  /** Its flag takes no value, and means "yes". */
  bool isFlag{};
  /** Its flag takes several values, which are joined by line breaks. */
  bool isList{};
  bool isRequired{};
  /** Those that do not are kept out of a model. */
  bool affectsResult{ true };
};

/** Throws if there is none of that name. */
Option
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

std::vector<Option>
KeepThoseAffectingResults(std::vector<Option> options);

/** One "name: value" line for each setting. */
std::string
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

/** ITK's usual setter and getter, for a number among the options. */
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

/** The same, for an option that is a word. */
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
