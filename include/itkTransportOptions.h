#ifndef itkTransportOptions_h
#define itkTransportOptions_h

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace itk::lot
{
enum class SolverKind : std::uint8_t
{
  Smooth,
  Exact
};

/** How a transport map is computed. */
struct MapOptions
{
  SolverKind   solver{ SolverKind::Smooth };
  double       blur{ 1.0 };
  double       tolerance{ 1e-3 };
  unsigned int maximumEvaluations{ 1000 };
};

/** Frames counted from 1. A first of zero chooses none, and a last of zero means all that there are. */
struct FrameRange
{
  unsigned int first{};
  unsigned int last{};
};

/** How one scalar image is taken from a file that holds more. A file that holds only one ignores them. */
struct ReadOptions
{
  FrameRange frames;
  /** Counted from 1. */
  unsigned int channel{};
};

/** How a cohort's table is read. */
struct TableOptions
{
  std::string pathColumn{ "path" };
  std::string labelColumn{ "label" };
  std::string subjectColumn{ "subject" };
  std::string series;
};

enum class Alignment : std::uint8_t
{
  None,
  Centre,
  Moments,
  Rigid,
  Affine
};

enum class Coverage : std::uint8_t
{
  Common,
  All
};

/** How scans are made ready for transport. */
struct PreparationOptions
{
  Alignment align{ Alignment::None };
  Coverage  coverage{ Coverage::Common };
  /** Zero keeps the scans' own. */
  double      spacing{};
  double      smooth{};
  bool        useTotal{};
  ReadOptions read;
};

/** Where a cohort's maps are kept. Neither changes a result. */
struct StorageOptions
{
  /** In gigabytes. */
  double      memory{ 2 };
  std::string cache;
};

struct EmbeddingOptions
{
  MapOptions     map;
  StorageOptions storage;
};

/** Auto blends all that help, and Transport those of them that use nothing but transport maps. */
enum class Rule : std::uint8_t
{
  Auto,
  Transport,
  Tangent,
  Image,
  Shared,
  Kernel
};

/** How a model is fitted. Zero leaves a number for the fit to choose. */
struct FitOptions
{
  unsigned int   templates{ 1 };
  unsigned int   components{};
  Rule           rule{ Rule::Auto };
  double         shrinkage{};
  unsigned int   seed{};
  MapOptions     map;
  StorageOptions storage;
};

/** The texts name columns of the cohort's table, except that `positive` names a label. */
struct EvaluationOptions
{
  unsigned int             folds{ 5 };
  std::string              groupBy;
  std::string              siteColumn{ "site" };
  std::string              positive;
  std::vector<std::string> covariates;
  std::vector<std::string> categorical;
  FitOptions               fit;
};

/** The texts name columns of the cohort's table, except that `contrast` names two groups. */
struct ComparisonOptions
{
  std::string              by;
  std::vector<std::string> contrast;
  std::vector<std::string> adjust;
  std::vector<std::string> categorical;
  unsigned int             permutations{ 999 };
  unsigned int             seed{};
  MapOptions               map;
  StorageOptions           storage;
};

struct ClassifyOptions
{
  double falseAlarmRate{ 0.01 };
  /** As in StorageOptions. It limits how many images are classified at once. */
  double memory{ 2 };
};

struct SampleOptions
{
  unsigned int seed{};
  double       spread{ 1 };
};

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

std::vector<Option>
Declare(MapOptions & options);
std::vector<Option>
Declare(ReadOptions & options);
std::vector<Option>
Declare(TableOptions & options);
std::vector<Option>
Declare(PreparationOptions & options);
std::vector<Option>
Declare(ClassifyOptions & options);
std::vector<Option>
Declare(FitOptions & options);
std::vector<Option>
Declare(StorageOptions & options);
std::vector<Option>
Declare(EmbeddingOptions & options);
std::vector<Option>
Declare(EvaluationOptions & options);
std::vector<Option>
Declare(ComparisonOptions & options);
std::vector<Option>
Declare(SampleOptions & options);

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
