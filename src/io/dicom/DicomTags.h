#ifndef lot_io_dicom_DicomTags_h
#define lot_io_dicom_DicomTags_h

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace itk::lot
{
/** The group in the upper half, and the element in the lower. */
using DicomTag = std::uint32_t;

struct DicomElement
{
  DicomTag tag{};
  /** The value representation, such as DS. */
  std::string                            type;
  bool                                   isBigEndian{};
  std::string                            bytes{};
  std::vector<std::vector<DicomElement>> items{};
};

using DicomItem = std::vector<DicomElement>;

/** Up to eight bytes as a number. */
inline std::uint64_t
ToUnsigned(std::string_view bytes, bool isBigEndian)
{
  std::uint64_t number = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index)
  {
    number = number << 8 | static_cast<unsigned char>(bytes[isBigEndian ? index : bytes.size() - 1 - index]);
  }
  return number;
}

/** The number that the lowest `count` bits hold in two's complement. The others must be zero. */
inline double
ToSigned(std::uint64_t bits, std::size_t count)
{
  const std::uint64_t sign = std::uint64_t{ 1 } << (count - 1);
  return static_cast<double>(static_cast<std::int64_t>((bits ^ sign) - sign));
}

/** The IEEE number that 32 or 64 bits hold. */
double
ToReal(std::uint64_t bits, std::size_t count);

/** With a question mark for each byte that is not printable ASCII, since a file's text may be in any encoding. */
std::string
ToPrintable(std::string text);

/** Looks up values in items that must outlive it. An empty value counts as absent. */
class DicomTags
{
public:
  DicomTags() = default;
  explicit DicomTags(const DicomItem & item)
    : m_Layers{ &item }
  {}

  /** These tags, and then the other's for whatever these lack. */
  DicomTags
  Over(const DicomTags & other) const;

  /** The contents of all of its sequences, which is where a functional group keeps its tags. */
  DicomTags
  Unwrap() const;

  bool
  Has(DicomTag tag) const
  {
    return Find(tag) != nullptr;
  }

  /** Without its padding. */
  std::string
  GetText(DicomTag tag) const;

  /** Whether the text is one of the tag's values. */
  bool
  Lists(DicomTag tag, const std::string & text) const;

  /** Throws unless they are finite numbers. */
  std::vector<double>
  GetNumbers(DicomTag tag) const;

  std::optional<double>
  GetNumber(DicomTag tag) const;

  /** Throws unless it is a whole number that can count something. */
  std::size_t
  GetCount(DicomTag tag, std::size_t ifAbsent = 0) const;

  std::vector<DicomTags>
  GetItems(DicomTag tag) const;

  /** Empty if the sequence is. */
  DicomTags
  GetFirstItem(DicomTag tag) const;

  /** Null if it is absent. */
  const DicomElement *
  Find(DicomTag tag) const;

  /** Looks in the block that the creator has reserved. Anonymising may leave the first block with no creator. */
  const DicomElement *
  FindPrivate(DicomTag inFirstBlock, std::string_view creator) const;

private:
  std::vector<const DicomItem *> m_Layers;
};
} // namespace itk::lot

#endif
