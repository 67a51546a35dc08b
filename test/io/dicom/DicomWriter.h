#ifndef lot_test_DicomWriter_h
#define lot_test_DicomWriter_h

#include "base/Text.h"

#include <cstdint>
#include <cstring>
#include <map>

namespace itk::lot::test
{
/** A value representation, and the value's bytes. */
using DicomValue = std::pair<std::string, std::string>;
using DicomSet = std::map<std::uint32_t, DicomValue>;

inline std::string
LittleEndian(std::uint64_t number, std::size_t count)
{
  std::string bytes;
  for (std::size_t index = 0; index < count; ++index)
  {
    bytes += static_cast<char>(number >> 8 * index);
  }
  return bytes;
}

inline DicomValue
Words(const std::vector<int> & numbers, const std::string & type = "US")
{
  std::string bytes;
  for (const int number : numbers)
  {
    bytes += LittleEndian(number, 2);
  }
  return { type, bytes };
}

inline DicomValue
Real(double number)
{
  std::uint64_t bits{};
  std::memcpy(&bits, &number, sizeof(bits));
  return { "FD", LittleEndian(bits, sizeof(bits)) };
}

/** In explicit VR, little endian. OB stands for compressed pixels, whose length is undefined. */
inline std::string
Encode(const DicomSet & set)
{
  std::string bytes;
  for (const auto & [tag, value] : set)
  {
    const auto & [type, contents] = value;
    const std::size_t length = contents.size() + contents.size() % 2;
    bytes += LittleEndian(tag >> 16, 2) + LittleEndian(tag, 2) + type;
    const bool isLong = type == "SQ" || type == "OW" || type == "OB";
    bytes += isLong ? LittleEndian(0, 2) + LittleEndian(type == "OB" ? ~0U : length, 4) : LittleEndian(length, 2);
    bytes += contents + std::string(contents.size() % 2, type == "UI" ? '\0' : ' ');
  }
  return bytes;
}

inline std::string
Item(const std::string & contents)
{
  return LittleEndian(0xe000fffe, 4) + LittleEndian(contents.size(), 4) + contents;
}

inline DicomValue
Sequence(const std::vector<DicomSet> & items)
{
  std::string bytes;
  for (const DicomSet & item : items)
  {
    bytes += Item(Encode(item));
  }
  return { "SQ", bytes };
}

inline DicomValue
Fragments(const std::vector<std::string> & codes)
{
  std::string bytes = Item("");
  for (const std::string & code : codes)
  {
    bytes += Item(code + std::string(code.size() % 2, '\0'));
  }
  return { "OB", bytes + LittleEndian(0xe0ddfffe, 8) };
}

inline std::string
EncodeFile(const DicomSet & set)
{
  return std::string(128, '\0') + "DICM" + Encode(set);
}

/** The set, with the changes in place of its own tags. */
inline DicomSet
With(const DicomSet & set, DicomSet changes)
{
  changes.insert(set.begin(), set.end());
  return changes;
}
} // namespace itk::lot::test

#endif
