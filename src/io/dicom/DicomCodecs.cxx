#include "io/dicom/DicomCodecs.h"

#include "base/Error.h"
#include "io/LibraryLock.h"

#include "gdcmJPEG2000Codec.h"
#include "gdcmJPEGCodec.h"
#include "gdcmJPEGLSCodec.h"
#include "gdcmSequenceOfFragments.h"
#include "gdcmTrace.h"
#include "gdcmTransferSyntax.h"
#include "itkByteSwapper.h"

#include <algorithm>

// GDCM's decoders abort the process, or write past their buffers, when a code stream disagrees with what they are told
// of it. So its markers are checked first, and the decoder is told only what they say.

namespace itk::lot
{
namespace
{
constexpr std::string_view JpegStart = "\xff\xd8";
constexpr std::string_view Jpeg2000Start = "\xff\x4f\xff\x51";
constexpr std::string_view Jp2FileStart("\0\0\0\x0c", 4);
constexpr std::string_view CodeStreamEnd = "\xff\xd9";

/** The second bytes of JPEG's markers. */
namespace marker
{
constexpr std::size_t LowestInJpegLs = 0x80;
constexpr std::size_t FirstFrame = 0xc0;
constexpr std::size_t HuffmanTable = 0xc4;
constexpr std::size_t ArithmeticTable = 0xcc;
constexpr std::size_t LastFrame = 0xcf;
constexpr std::size_t FirstRestart = 0xd0;
constexpr std::size_t LastRestart = 0xd7;
constexpr std::size_t EndOfImage = 0xd9;
constexpr std::size_t Scan = 0xda;
constexpr std::size_t Jfif = 0xe0;
constexpr std::size_t Adobe = 0xee;
constexpr std::size_t JpegLsFrame = 0xf7;
constexpr std::size_t Fill = 0xff;
} // namespace marker

void
Require(bool isSound)
{
  if (!isSound)
  {
    Fail("the compressed pixels are cut short or damaged; copy the file again");
  }
}

std::size_t
NumberAt(std::string_view code, std::size_t start, std::size_t count, bool isBigEndian = true)
{
  Require(start + count <= code.size());
  return ToUnsigned(code.substr(start, count), isBigEndian);
}

/** PS3.5 annex G: each byte of each sample has a plane, which is coded as runs. */
DicomSamples
DecodeRunLength(std::string_view code, const DicomPixels & pixels)
{
  constexpr std::size_t mostPlanes = 15;
  constexpr std::size_t noOperation = 128;
  const std::size_t     area = pixels.columns * pixels.rows;
  const std::size_t     width = pixels.bitsAllocated / 8;
  const std::size_t     planes = pixels.samples * width;
  Require(planes <= mostPlanes && NumberAt(code, 0, 4, false) == planes);

  DicomSamples samples{ std::string(area * planes, '\0'), width, true, false };
  for (std::size_t plane = 0; plane < planes; ++plane)
  {
    const std::size_t      end = plane + 1 < planes ? NumberAt(code, 4 * (plane + 2), 4, false) : code.size();
    const std::string_view runs = code.substr(0, end);
    std::size_t            place = NumberAt(code, 4 * (plane + 1), 4, false);
    for (std::size_t pixel = 0; pixel < area;)
    {
      const std::size_t control = NumberAt(runs, place++, 1);
      if (control == noOperation)
      {
        continue;
      }
      const bool        isLiteral = control < noOperation;
      const std::size_t count = isLiteral ? control + 1 : 2 * noOperation + 1 - control;
      for (std::size_t index = 0; index < count && pixel < area; ++index)
      {
        samples.bytes[pixel++ * planes + plane] = static_cast<char>(NumberAt(runs, place + (isLiteral ? index : 0), 1));
      }
      place += isLiteral ? count : 1;
    }
  }
  return samples;
}

/** The place of the marker that ends a scan's coded data. */
std::size_t
PassScan(std::string_view code, std::size_t place, bool isJpegLs)
{
  for (;; ++place)
  {
    place = std::min(code.find('\xff', place), code.size());
    const std::size_t next = NumberAt(code, place + 1, 1);
    const bool        isData = isJpegLs ? next < marker::LowestInJpegLs : next == 0;
    if (!isData && next != marker::Fill && (next < marker::FirstRestart || next > marker::LastRestart))
    {
      return place;
    }
  }
}

/** Returns the bits in a sample. JPEG-LS is laid out in the same way. */
std::size_t
CheckJpeg(std::string_view code, const DicomPixels & pixels)
{
  constexpr std::size_t jfifVersion = 5;
  constexpr std::size_t adobeTransform = 11;

  const bool  isJpegLs = pixels.compression == DicomCompression::JpegLs;
  std::size_t precision = 0;
  bool        hasScan = false;
  Require(code.substr(0, 2) == JpegStart);
  for (std::size_t place = 2; code.substr(place, 2) != CodeStreamEnd;)
  {
    const std::size_t kind = NumberAt(code, place + 1, 1);
    Require(code[place] == '\xff');
    if (kind == marker::Fill)
    {
      ++place;
      continue;
    }
    const std::size_t length = NumberAt(code, place + 2, 2);
    Require(kind >= marker::FirstFrame && (kind <= marker::LastFrame || kind > marker::EndOfImage) && length >= 2 &&
            place + 2 + length <= code.size());
    const std::string_view body = code.substr(place + 4, length - 2);
    place += 2 + length;
    if (kind == marker::JpegLsFrame ||
        (kind <= marker::LastFrame && kind != marker::HuffmanTable && kind != marker::ArithmeticTable))
    {
      Require(precision == 0 && NumberAt(body, 1, 2) == pixels.rows && NumberAt(body, 3, 2) == pixels.columns &&
              NumberAt(body, 5, 1) == pixels.samples);
      precision = NumberAt(body, 0, 1);
      Require(precision >= 2 && precision <= 16);
    }
    // The decoder aborts on a version or a colour transform that it does not know.
    Require(kind != marker::Jfif || !body.starts_with("JFIF") || NumberAt(body, jfifVersion, 1) == 1);
    Require(kind != marker::Adobe || !body.starts_with("Adobe") || body.size() <= adobeTransform ||
            NumberAt(body, adobeTransform, 1) <= 1);
    if (kind == marker::Scan)
    {
      Require(precision > 0);
      hasScan = true;
      place = PassScan(code, place, isJpegLs);
    }
  }
  Require(hasScan);
  return precision;
}

/** Returns the bits in a sample, from the SIZ segment. */
std::size_t
CheckJpeg2000(std::string_view code, const DicomPixels & pixels)
{
  constexpr std::size_t ends = 8;
  constexpr std::size_t starts = 16;
  constexpr std::size_t componentCount = 40;
  constexpr std::size_t components = 42;
  constexpr std::size_t precisionMask = 0x7f;
  constexpr std::size_t mostPadding = 8;
  Require(NumberAt(code, ends, 4) == NumberAt(code, starts, 4) + pixels.columns &&
          NumberAt(code, ends + 4, 4) == NumberAt(code, starts + 4, 4) + pixels.rows &&
          NumberAt(code, componentCount, 2) == pixels.samples);
  const std::size_t depth = NumberAt(code, components, 1);
  for (std::size_t sample = 0; sample < pixels.samples; ++sample)
  {
    // No component may be subsampled.
    Require(NumberAt(code, components + 3 * sample, 1) == depth &&
            code.substr(components + 3 * sample + 1, 2) == "\x01\x01");
  }
  const std::size_t precision = (depth & precisionMask) + 1;
  Require(precision <= 32 && code.find(CodeStreamEnd, code.size() - mostPadding) != std::string_view::npos);
  return precision;
}

DicomSamples
DecodeWith(gdcm::ImageCodec && codec, std::string_view code, const DicomPixels & pixels, std::size_t bits)
{
  using Model = gdcm::PhotometricInterpretation;
  const auto lock = LockFileLibraries();
  gdcm::Trace::WarningOff();
  gdcm::Trace::ErrorOff();
  codec.SetNumberOfDimensions(2);
  codec.SetDimensions({ static_cast<unsigned int>(pixels.columns), static_cast<unsigned int>(pixels.rows), 1 });
  // Told that it is RGB, a decoder leaves colour as it is stored.
  codec.SetPhotometricInterpretation(pixels.samples == 1 ? Model::MONOCHROME2 : Model::RGB);
  const auto stored = static_cast<unsigned short>(bits);
  codec.SetPixelFormat(gdcm::PixelFormat(static_cast<unsigned short>(pixels.samples), stored, stored, stored - 1));

  gdcm::Fragment fragment;
  fragment.SetByteValue(std::to_address(code.begin()), static_cast<std::uint32_t>(code.size()));
  const gdcm::SmartPointer<gdcm::SequenceOfFragments> fragments = new gdcm::SequenceOfFragments;
  fragments->AddFragment(fragment);
  gdcm::DataElement coded;
  coded.SetValue(*fragments);
  gdcm::DataElement decoded;
  Require(codec.Decode(coded, decoded));

  const std::size_t       width = (bits + 7) / 8;
  const std::size_t       size = pixels.columns * pixels.rows * pixels.samples * width;
  const gdcm::ByteValue * bytes = decoded.GetByteValue();
  Require(bytes != nullptr && (bytes->GetLength() == size || bytes->GetLength() == size + size % 2));
  return { std::string(bytes->GetPointer(), size), width, ByteSwapper<int>::SystemIsBigEndian(), false };
}

std::size_t
RoundUpTo(std::size_t bits, std::initializer_list<std::size_t> choices)
{
  return *std::ranges::lower_bound(choices, bits);
}
} // namespace

DicomCompression
FindCompression(const std::string & syntax)
{
  const gdcm::TransferSyntax known = gdcm::TransferSyntax::GetTSType(ToPrintable(syntax).c_str());
  if (known == gdcm::TransferSyntax::RLELossless)
  {
    return DicomCompression::RunLength;
  }
  if (gdcm::JPEGCodec().CanDecode(known))
  {
    return DicomCompression::Jpeg;
  }
  if (gdcm::JPEGLSCodec().CanDecode(known))
  {
    return DicomCompression::JpegLs;
  }
  if (gdcm::JPEG2000Codec().CanDecode(known))
  {
    return DicomCompression::Jpeg2000;
  }
  Fail("the compression \"", ToPrintable(syntax), "\" cannot be decoded; export the series uncompressed");
}

bool
StartsCodeStream(std::string_view start)
{
  return start.substr(0, 2) == JpegStart || start == Jpeg2000Start || start == Jp2FileStart;
}

DicomSamples
Decompress(std::string_view code, const DicomPixels & pixels)
{
  switch (pixels.compression)
  {
    case DicomCompression::Jpeg:
      return DecodeWith(gdcm::JPEGCodec(), code, pixels, RoundUpTo(CheckJpeg(code, pixels), { 8, 12, 16 }));
    case DicomCompression::JpegLs:
      return DecodeWith(gdcm::JPEGLSCodec(), code, pixels, RoundUpTo(CheckJpeg(code, pixels), { 8, 16 }));
    case DicomCompression::Jpeg2000:
      // Some writers wrap the code stream in a JP2 file.
      code.remove_prefix(std::min(code.find(Jpeg2000Start), code.size()));
      return DecodeWith(gdcm::JPEG2000Codec(), code, pixels, RoundUpTo(CheckJpeg2000(code, pixels), { 8, 16, 32 }));
    default:
      return DecodeRunLength(code, pixels);
  }
}
} // namespace itk::lot
