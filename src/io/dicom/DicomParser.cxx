#include "io/dicom/DicomParser.h"

#include "base/Error.h"
#include "io/dicom/DicomDictionary.h"

#include "gdcmDict.h"
#include "gdcmDicts.h"
#include "gdcmGlobal.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
constexpr std::uint64_t UndefinedLength = 0xffffffff;
constexpr std::uint64_t ShortestHead = 8;
constexpr std::uint64_t MetaGroup = 2;
constexpr std::uint64_t IdentifyingGroup = 8;
constexpr unsigned int  DeepestSequence = 64;
/** Longer values, such as documents and overlays, are of no use here. */
constexpr std::uint64_t LongestKeptValue = 1 << 20;
constexpr std::uint64_t LongestPrivateValue = 64;
/** Seeking drops the stream's buffer, so shorter runs are read through. */
constexpr std::uint64_t ShortestSeek = 4096;

[[noreturn]] void
RefuseStructure()
{
  Fail("the file is damaged: its tags do not fit together; export it again");
}

bool
IsType(std::string_view text)
{
  return text.size() == 2 && std::ranges::all_of(text, [](char each) { return each >= 'A' && each <= 'Z'; });
}

bool
HasLongLength(const std::string & type)
{
  constexpr std::array types{ "OB", "OD", "OF", "OL", "OV", "OW", "SQ", "SV", "UC", "UN", "UR", "UT", "UV" };
  return std::ranges::contains(types, type);
}

bool
IsPrivate(DicomTag tag)
{
  return (tag >> 16) % 2 == 1;
}

/** Whether it may be one of the few private tags that are read, or says whose a block of their groups is. */
bool
IsWantedPrivate(DicomTag tag)
{
  constexpr std::array wanted{ dicom::GeScanDateTime, dicom::PhilipsSuvScaleFactor, dicom::PhilipsActivityScaleFactor };
  return std::ranges::any_of(wanted, [&](DicomTag each) {
    return tag >> 16 == each >> 16 && ((tag & 0xff00) == 0 || (tag & 0xff) == (each & 0xff));
  });
}

bool
IsPixels(DicomTag tag)
{
  return tag == dicom::PixelData || tag == dicom::FloatPixelData || tag == dicom::DoubleFloatPixelData;
}

/** The first, where the standard allows two. */
std::string
LookUpType(DicomTag tag)
{
  const gdcm::Dict & dictionary = gdcm::Global::GetInstance().GetDicts().GetPublicDict();
  return std::string(gdcm::VR::GetVRString(dictionary.GetDictEntry(gdcm::Tag(tag)).GetVR())).substr(0, 2);
}
} // namespace

DicomParser::DicomParser(std::istream & stream)
  : m_Stream(stream)
  , m_Position(stream.tellg())
  , m_Size(stream.seekg(0, std::ios::end).tellg())
{
  m_Stream.seekg(static_cast<std::streamoff>(m_Position));
}

void
DicomParser::Require(std::uint64_t count) const
{
  if (!m_Stream || m_Position + count > m_Size)
  {
    RefuseCutShort();
  }
}

std::string
DicomParser::Read(std::uint64_t count)
{
  Require(count);
  std::string bytes(count, '\0');
  m_Stream.read(bytes.data(), static_cast<std::streamsize>(count));
  m_Position += count;
  Require(0);
  return bytes;
}

std::string
DicomParser::Peek(std::uint64_t count)
{
  std::string bytes = Read(count);
  m_Position -= count;
  m_Stream.seekg(static_cast<std::streamoff>(m_Position));
  return bytes;
}

void
DicomParser::Skip(std::uint64_t count)
{
  if (count < ShortestSeek)
  {
    Read(count);
    return;
  }
  Require(count);
  m_Position += count;
  m_Stream.seekg(static_cast<std::streamoff>(m_Position));
}

// The first element tells the encoding even where the transfer syntax is missing or wrong, as both often are.
DicomParser::Encoding
DicomParser::FindEncoding()
{
  const std::string start = Peek(ShortestHead);
  return { IsType(start.substr(4, 2)), start[0] == 0 && start[1] != 0 };
}

DicomParser::Head
DicomParser::ReadHead(Encoding encoding)
{
  const std::string bytes = Read(ShortestHead);
  const auto        number = [&](std::size_t start, std::size_t count) {
    return ToUnsigned(std::string_view(bytes).substr(start, count), encoding.isBigEndian);
  };
  const auto        tag = static_cast<DicomTag>(number(0, 2) << 16 | number(2, 2));
  const std::string type = bytes.substr(4, 2);
  if (!encoding.isExplicit || tag >= dicom::Item || !IsType(type))
  {
    return { tag, "", number(4, 4) };
  }
  return { tag, type, HasLongLength(type) ? ToUnsigned(Read(4), encoding.isBigEndian) : number(6, 2) };
}

template <typename TVisit>
void
DicomParser::ForEachHead(std::uint64_t length, DicomTag delimiter, Encoding encoding, const TVisit & visit)
{
  const std::uint64_t end = m_Position + length;
  while (length == UndefinedLength || m_Position < end)
  {
    const Head head = ReadHead(encoding);
    if (head.tag != delimiter)
    {
      visit(head);
    }
    else if (length == UndefinedLength)
    {
      return;
    }
  }
  if (m_Position != end)
  {
    RefuseStructure();
  }
}

DicomPixelData
DicomParser::LocatePixels(const Head & head, Encoding encoding)
{
  DicomPixelData pixels{ head.tag, head.type, encoding.isBigEndian, { m_Position, head.length }, {} };
  if (head.length != UndefinedLength)
  {
    Skip(head.length);
    return pixels;
  }
  ForEachHead(head.length, dicom::SequenceDelimitationItem, encoding, [&](const Head & fragment) {
    if (fragment.tag != dicom::Item)
    {
      RefuseStructure();
    }
    const DicomExtent extent{ m_Position, fragment.length };
    const std::string start = Read(std::min<std::uint64_t>(fragment.length, 4));
    Skip(fragment.length - start.size());
    pixels.fragments.emplace_back(extent, start);
  });
  // The first item is a table of offsets.
  if (pixels.fragments.size() < 2)
  {
    RefuseCutShort();
  }
  pixels.fragments.erase(pixels.fragments.begin());
  return pixels;
}

void
DicomParser::ReadValue(const Head & head, Encoding encoding, unsigned int depth, DicomItem & elements)
{
  if (head.tag >= dicom::Item || depth > DeepestSequence)
  {
    RefuseStructure();
  }
  // An icon has pixels of its own.
  if (IsPixels(head.tag))
  {
    LocatePixels(head, encoding);
    return;
  }
  if (depth == 0 && IsWantedPrivate(head.tag) && head.length <= LongestPrivateValue)
  {
    elements.push_back({ head.tag, head.type, encoding.isBigEndian, Read(head.length) });
    return;
  }
  if (IsPrivate(head.tag) && head.length != UndefinedLength)
  {
    Skip(head.length);
    return;
  }
  // A value that its writer did not know is kept in the default encoding.
  if (head.type == "UN")
  {
    encoding = { false, false };
  }
  const bool   isUntyped = head.type.empty() || head.type == "UN";
  DicomElement element{ head.tag, isUntyped ? LookUpType(head.tag) : head.type, encoding.isBigEndian };
  if (element.type == "SQ" || head.length == UndefinedLength)
  {
    ForEachHead(head.length, dicom::SequenceDelimitationItem, encoding, [&](const Head & item) {
      if (item.tag != dicom::Item)
      {
        RefuseStructure();
      }
      DicomItem & contents = element.items.emplace_back();
      ForEachHead(item.length, dicom::ItemDelimitationItem, encoding, [&](const Head & inner) {
        ReadValue(inner, encoding, depth + 1, contents);
      });
    });
  }
  else if (head.length > LongestKeptValue)
  {
    Skip(head.length);
  }
  else
  {
    element.bytes = Read(head.length);
  }
  if (!IsPrivate(head.tag))
  {
    elements.push_back(std::move(element));
  }
}

void
DicomParser::ReadMetaInformation(DicomItem & elements)
{
  const Encoding encoding{ FindEncoding().isExplicit, false };
  while (ToUnsigned(Peek(2), false) == MetaGroup)
  {
    ReadValue(ReadHead(encoding), encoding, 0, elements);
  }
}

void
DicomParser::ReadDataSet(DicomFile & file)
{
  const Encoding encoding = FindEncoding();
  while (m_Position < m_Size)
  {
    const Head head = ReadHead(encoding);
    if (IsPixels(head.tag))
    {
      file.pixels = LocatePixels(head, encoding);
      return;
    }
    ReadValue(head, encoding, 0, file.elements);
  }
}

bool
DicomParser::OpensPlausibly()
{
  constexpr int           elementsChecked = 3;
  constexpr std::uint64_t longestValue = 256;
  constexpr std::uint64_t longestHead = 12;
  if (m_Position + longestHead > m_Size)
  {
    return false;
  }
  const Encoding encoding = FindEncoding();
  DicomTag       previous = 0;
  for (int count = 0; count < elementsChecked; ++count)
  {
    const Head          head = ReadHead(encoding);
    const std::uint64_t group = head.tag >> 16;
    if ((group != MetaGroup && group != IdentifyingGroup) || head.tag <= previous || head.length > longestValue ||
        m_Position + head.length + longestHead > m_Size)
    {
      return false;
    }
    previous = head.tag;
    Skip(head.length);
  }
  return true;
}
} // namespace itk::lot
