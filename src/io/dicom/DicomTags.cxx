#include "io/dicom/DicomTags.h"

#include "base/Error.h"

#include "gdcmTag.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>

namespace itk::lot
{
namespace
{
constexpr std::string_view Padding(" \0", 2);

enum class Kind : std::uint8_t
{
  Unsigned,
  Signed,
  Real
};

struct BinaryType
{
  std::size_t bytes;
  Kind        kind;
};

const BinaryType *
FindBinaryType(const std::string & type)
{
  static const std::map<std::string, BinaryType> types{
    { "US", { 2, Kind::Unsigned } }, { "OW", { 2, Kind::Unsigned } }, { "AT", { 2, Kind::Unsigned } },
    { "UL", { 4, Kind::Unsigned } }, { "SS", { 2, Kind::Signed } },   { "SL", { 4, Kind::Signed } },
    { "FL", { 4, Kind::Real } },     { "FD", { 8, Kind::Real } },     { "OD", { 8, Kind::Real } },
  };
  const auto found = types.find(type);
  return found == types.end() ? nullptr : &found->second;
}

std::string
Trim(std::string_view text)
{
  text.remove_prefix(std::min(text.find_first_not_of(Padding), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(Padding) + 1));
}

std::vector<std::string>
SplitValues(std::string_view text)
{
  std::vector<std::string> values;
  for (std::size_t start = 0; start < text.size();)
  {
    const std::size_t end = std::min(text.find('\\', start), text.size());
    values.push_back(Trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return values;
}

double
ToNumber(std::uint64_t bits, const BinaryType & type)
{
  switch (type.kind)
  {
    case Kind::Signed:
      return ToSigned(bits, 8 * type.bytes);
    case Kind::Real:
      return ToReal(bits, 8 * type.bytes);
    default:
      return static_cast<double>(bits);
  }
}

[[noreturn]] void
RefuseNumber(DicomTag tag)
{
  Fail("the file is damaged: the tag ", gdcm::Tag(tag), " does not hold a valid number; export it again");
}
} // namespace

double
ToReal(std::uint64_t bits, std::size_t count)
{
  return count == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

std::string
ToPrintable(std::string text)
{
  std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return text;
}

DicomTags
DicomTags::Over(const DicomTags & other) const
{
  DicomTags both = *this;
  both.m_Layers.insert(both.m_Layers.end(), other.m_Layers.begin(), other.m_Layers.end());
  return both;
}

DicomTags
DicomTags::Unwrap() const
{
  DicomTags contents = *this;
  for (const DicomItem * layer : m_Layers)
  {
    for (const DicomElement & element : *layer)
    {
      if (!element.items.empty())
      {
        contents.m_Layers.push_back(element.items.data());
      }
    }
  }
  return contents;
}

const DicomElement *
DicomTags::Find(DicomTag tag) const
{
  for (const DicomItem * layer : m_Layers)
  {
    for (const DicomElement & element : *layer)
    {
      if (element.tag == tag &&
          (!element.items.empty() || element.bytes.find_first_not_of(Padding) != std::string::npos ||
           (!element.bytes.empty() && FindBinaryType(element.type) != nullptr)))
      {
        return &element;
      }
    }
  }
  return nullptr;
}

const DicomElement *
DicomTags::FindPrivate(DicomTag inFirstBlock, std::string_view creator) const
{
  const DicomTag group = inFirstBlock & 0xffff'0000;
  for (const DicomItem * layer : m_Layers)
  {
    for (const DicomElement & element : *layer)
    {
      if ((element.tag & 0xffff'ff00) == group && Trim(element.bytes) == creator)
      {
        return Find(group | (element.tag & 0xff) << 8 | (inFirstBlock & 0xff));
      }
    }
  }
  return Has(group | (inFirstBlock >> 8 & 0xff)) ? nullptr : Find(inFirstBlock);
}

std::string
DicomTags::GetText(DicomTag tag) const
{
  const DicomElement * element = Find(tag);
  return element == nullptr ? "" : Trim(element->bytes);
}

bool
DicomTags::Lists(DicomTag tag, const std::string & text) const
{
  const std::vector<std::string> values = SplitValues(GetText(tag));
  return std::ranges::contains(values, text);
}

std::vector<double>
DicomTags::GetNumbers(DicomTag tag) const
{
  const DicomElement * element = Find(tag);
  if (element == nullptr)
  {
    return {};
  }
  std::vector<double>    numbers;
  const std::string_view bytes = element->bytes;
  if (const BinaryType * type = FindBinaryType(element->type))
  {
    for (std::size_t start = 0; start + type->bytes <= bytes.size(); start += type->bytes)
    {
      numbers.push_back(ToNumber(ToUnsigned(bytes.substr(start, type->bytes), element->isBigEndian), *type));
    }
  }
  else
  {
    for (const std::string & text : SplitValues(Trim(bytes)))
    {
      numbers.push_back(ParseNumber<double>(text.substr(text[0] == '+' ? 1 : 0)).value_or(NAN));
    }
  }
  if (numbers.empty() || !std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); }))
  {
    RefuseNumber(tag);
  }
  return numbers;
}

std::optional<double>
DicomTags::GetNumber(DicomTag tag) const
{
  const std::vector<double> numbers = GetNumbers(tag);
  return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
}

std::size_t
DicomTags::GetCount(DicomTag tag, std::size_t ifAbsent) const
{
  const double count = GetNumber(tag).value_or(ifAbsent);
  if (count < 0 || count > std::numeric_limits<std::int32_t>::max() || count != std::floor(count))
  {
    RefuseNumber(tag);
  }
  return static_cast<std::size_t>(count);
}

std::vector<DicomTags>
DicomTags::GetItems(DicomTag tag) const
{
  const DicomElement * element = Find(tag);
  return element == nullptr ? std::vector<DicomTags>()
                            : std::vector<DicomTags>(element->items.begin(), element->items.end());
}

DicomTags
DicomTags::GetFirstItem(DicomTag tag) const
{
  const std::vector<DicomTags> items = GetItems(tag);
  return items.empty() ? DicomTags() : items[0];
}
} // namespace itk::lot
