#include "cohort/Labels.h"

#include "cohort/Spelling.h"

#include <itksys/SystemTools.hxx>

#include <algorithm>
#include <array>
#include <locale>
#include <optional>

namespace itk::lot
{
namespace
{
using Strings = itksys::SystemTools;

/** The hyphen, the en dash and the minus sign. */
constexpr std::array Dashes{ "\xE2\x80\x90", "\xE2\x80\x93", "\xE2\x88\x92" };

constexpr std::array Controls{ "cn",
                               "cu",
                               "hc",
                               "hv",
                               "nc",
                               "nl",
                               "ctl",
                               "ctrl",
                               "control",
                               "controls",
                               "healthy",
                               "healthycontrol",
                               "healthycontrols",
                               "normal",
                               "cognitivelynormal",
                               "cognitivelyunimpaired",
                               "benign",
                               "negative",
                               "neg",
                               "placebo",
                               "sham",
                               "rest",
                               "baseline",
                               "before",
                               "pre" };

/** The negative and then the positive: as whole labels, and as the only part in which two labels differ. */
using Opposites = std::pair<const char *, const char *>;
constexpr std::array OppositeLabels{ Opposites{ "0", "1" },        Opposites{ "-1", "1" },
                                     Opposites{ "no", "yes" },     Opposites{ "n", "y" },
                                     Opposites{ "false", "true" }, Opposites{ "absent", "present" } };
constexpr std::array OppositeParts{ Opposites{ "neg", "pos" },
                                    Opposites{ "negative", "positive" },
                                    Opposites{ "without", "with" } };
constexpr std::array Negations{ "no", "non", "not" };

/** The shortest spelling of a decimal number. It works on the text, since long identifiers do not fit a double. */
std::optional<std::string>
ShortenNumber(const std::string & text)
{
  const bool        isNegative = text[0] == '-';
  const std::string digits = text.substr(isNegative || text[0] == '+' ? 1 : 0);
  const std::size_t mark = std::min(digits.find_first_of(".,"), digits.size());
  std::string       whole = digits.substr(0, mark);
  std::string       fraction = digits.substr(std::min(mark + 1, digits.size()));
  const bool        mayBeThousands = fraction.size() == 3 && digits[mark] == ',';
  if (const std::string all = whole + fraction;
      all.empty() || all.find_first_not_of("0123456789") != std::string::npos || mayBeThousands)
  {
    return std::nullopt;
  }
  whole.erase(0, whole.find_first_not_of('0'));
  fraction.erase(fraction.find_last_not_of('0') + 1);
  if (whole.empty() && fraction.empty())
  {
    return "0";
  }
  return (isNegative ? "-" : "") + (whole.empty() ? "0" : whole) + (fraction.empty() ? "" : "." + fraction);
}

bool
IsControl(const std::string & key)
{
  return std::count(Controls.begin(), Controls.end(), WithoutPunctuation(key)) > 0 && key.back() != '+';
}

bool
EndsNegative(const std::string & key)
{
  return key.ends_with("-") || key.ends_with("neg") || key.ends_with("negative");
}

/** Whether the first key is plainly the negative of the second. */
bool
IsNegativeOf(const std::string & negative, const std::string & positive)
{
  if (IsControl(negative) || IsControl(positive))
  {
    const bool isSigned = negative.ends_with("-") && positive.ends_with("+");
    return isSigned || (!IsControl(positive) && !EndsNegative(positive));
  }
  const std::string negativeWords = WithoutPunctuation(negative);
  const std::string positiveWords = WithoutPunctuation(positive);
  const auto        isSameOrRaised = [](char first, char second) {
    return first == second || (first == '-' && second == '+');
  };
  const auto areLabels = [&](const Opposites & pair) { return negative == pair.first && positive == pair.second; };
  const auto areParts = [&](const Opposites & pair) {
    std::string replaced = negativeWords;
    Strings::ReplaceString(replaced, pair.first, pair.second);
    return replaced != negativeWords && replaced == positiveWords;
  };
  const auto negates = [&](const char * negation) { return negativeWords == negation + positiveWords; };
  return std::ranges::equal(negative, positive, isSameOrRaised) || std::ranges::any_of(OppositeLabels, areLabels) ||
         std::ranges::any_of(OppositeParts, areParts) || std::ranges::any_of(Negations, negates);
}
} // namespace

std::string
LabelKey(const std::string & label)
{
  std::string key = Canonical(label);
  for (const char * dash : Dashes)
  {
    Strings::ReplaceString(key, dash, "-");
  }
  return ShortenNumber(key).value_or(key);
}

std::string
SubjectKey(const std::string & subject)
{
  const std::string key = Canonical(subject);
  const std::string number = ShortenNumber(key).value_or(key);
  return !number.contains('.') ? number : key;
}

std::string
WithoutPunctuation(const std::string & text)
{
  std::string key = Canonical(text);
  const auto  isPunctuation = [](char letter) { return std::ispunct(letter, std::locale::classic()); };
  std::erase_if(key, isPunctuation);
  return key;
}

std::string
FindPositive(const std::vector<std::string> & labels)
{
  if (labels.size() != 2)
  {
    return {};
  }
  const bool isSecond = IsNegativeOf(LabelKey(labels[0]), LabelKey(labels[1]));
  const bool isFirst = IsNegativeOf(LabelKey(labels[1]), LabelKey(labels[0]));
  return isFirst == isSecond ? "" : labels[isSecond ? 1 : 0];
}
} // namespace itk::lot
