#include "io/dicom/DicomPixels.h"

#include "base/Error.h"
#include "grid/Geometry.h"
#include "io/dicom/DicomCodecs.h"
#include "io/dicom/DicomDictionary.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace itk::lot
{
namespace
{
constexpr std::size_t MostFrames = 1 << 20;

std::uint64_t
CountBitsInFrame(const DicomPixels & pixels)
{
  return std::uint64_t{ pixels.columns } * pixels.rows * (pixels.isSubsampled ? 2 : pixels.samples) *
         pixels.bitsAllocated;
}

void
DescribeBits(const DicomTags & tags, const DicomPixelData & data, DicomPixels & pixels)
{
  const std::size_t bits = tags.GetCount(dicom::BitsAllocated);
  pixels.bitsAllocated = bits;
  pixels.isReal = data.tag != dicom::PixelData;
  pixels.bitsStored = pixels.isReal ? bits : tags.GetCount(dicom::BitsStored, bits);
  const bool isKnown = pixels.isReal ? bits == (data.tag == dicom::FloatPixelData ? 32 : 64)
                                     : bits == 1 || bits == 8 || bits == 16 || bits == 32 || bits == 64;
  if (!isKnown || pixels.bitsStored == 0 || pixels.bitsStored > bits || (bits == 1 && !data.fragments.empty()))
  {
    Fail("pixels of ", pixels.bitsStored, " bits stored in ", bits, " cannot be read; convert the series to NIfTI");
  }
  const std::size_t top = tags.GetCount(dicom::HighBit) + 1;
  pixels.lowBits = top > pixels.bitsStored && top <= bits ? top - pixels.bitsStored : 0;
  pixels.isSigned = tags.GetCount(dicom::PixelRepresentation) == 1;
  pixels.isBigEndian = data.isBigEndian || tags.GetText(dicom::TransferSyntaxUID) == dicom::GeBigEndianPixelsSyntax;
  pixels.hasSwappedPairs = data.isBigEndian && data.type == "OW" && bits <= 8;
}

void
DescribeColour(const DicomTags & tags, bool isCompressed, DicomPixels & pixels)
{
  const std::string model = tags.GetText(dicom::PhotometricInterpretation);
  pixels.samples = tags.GetCount(dicom::SamplesPerPixel, 1);
  pixels.isYbr = model == "YBR_FULL" || model == "YBR_FULL_422";
  pixels.isSubsampled = model == "YBR_FULL_422" && !isCompressed;
  pixels.isPlanar = pixels.samples > 1 && tags.GetCount(dicom::PlanarConfiguration) == 1;
  // JPEG 2000 undoes its own two transforms.
  const bool isColour = pixels.isYbr || model == "RGB" || model == "YBR_RCT" || model == "YBR_ICT";
  if (pixels.samples != (isColour ? 3 : 1) || (pixels.isSubsampled && pixels.columns % 2 != 0))
  {
    Fail("pixels of the kind \"", ToPrintable(model), "\" with ", pixels.samples, " samples cannot be read");
  }
  for (DicomTag colour = 0; colour < 3 && model == "PALETTE COLOR"; ++colour)
  {
    pixels.palette.push_back(ReadDicomTable(tags,
                                            dicom::RedPaletteColorLookupTableDescriptor + colour,
                                            dicom::RedPaletteColorLookupTableData + colour,
                                            pixels.isSigned));
  }
}

/** Returns how many frames the file has room for. */
std::uint64_t
LocateFrames(const DicomTags & tags, const DicomPixelData & data, DicomPixels & pixels)
{
  pixels.whole = data.whole;
  if (data.fragments.empty())
  {
    // Padding to an even length can be larger than a tiny frame.
    const std::uint64_t room = 8 * data.whole.length / CountBitsInFrame(pixels);
    const std::uint64_t padded = (CountBitsInFrame(pixels) * pixels.frames + 15) / 16 * 2;
    return data.whole.length == padded ? pixels.frames : room;
  }
  pixels.compression = FindCompression(tags.GetText(dicom::TransferSyntaxUID));
  for (const auto & [extent, start] : data.fragments)
  {
    if (pixels.fragments.empty() || pixels.compression == DicomCompression::RunLength || StartsCodeStream(start))
    {
      pixels.fragments.emplace_back();
    }
    pixels.fragments.back().push_back(extent);
  }
  return pixels.fragments.size();
}

/** Single bits get a byte each. */
DicomSamples
ReadUncompressed(std::istream & stream, const DicomPixels & pixels, std::size_t frame)
{
  const std::uint64_t count = CountBitsInFrame(pixels);
  const std::uint64_t first = count * frame;
  // Whole words are read, since a frame may start within one.
  const std::uint64_t start = first / 16 * 2;
  const std::uint64_t end = std::min((first + count + 15) / 16 * 2, pixels.whole.length);
  std::string         bytes = ReadExtent(stream, { pixels.whole.start + start, end - start });
  for (std::size_t index = 1; pixels.hasSwappedPairs && index < bytes.size(); index += 2)
  {
    std::swap(bytes[index - 1], bytes[index]);
  }
  if (pixels.bitsAllocated > 1)
  {
    bytes.erase(0, first / 8 - start);
    return { std::move(bytes), pixels.bitsAllocated / 8, pixels.isBigEndian, pixels.isPlanar };
  }
  std::string unpacked(count, '\0');
  for (std::size_t index = 0; index < count; ++index)
  {
    const std::size_t bit = first % 16 + index;
    unpacked[index] = static_cast<char>(bytes[bit / 8] >> bit % 8 & 1);
  }
  return { std::move(unpacked), 1, false, pixels.isPlanar };
}

std::vector<double>
ToValues(const DicomSamples & samples, const DicomPixels & pixels)
{
  const std::size_t   area = pixels.columns * pixels.rows;
  const std::size_t   bits = std::min(pixels.bitsStored, 8 * samples.width);
  const std::uint64_t mask = ~std::uint64_t{} >> (64 - bits);
  const std::size_t   lowBits = pixels.compression <= DicomCompression::RunLength ? pixels.lowBits : 0;

  std::vector<double> values(area * pixels.samples);
  for (std::size_t sample = 0; sample < pixels.samples; ++sample)
  {
    for (std::size_t pixel = 0; pixel < area; ++pixel)
    {
      std::size_t place = samples.isPlanar ? sample * area + pixel : pixel * pixels.samples + sample;
      if (pixels.isSubsampled)
      {
        place = pixel / 2 * 4 + (sample == 0 ? pixel % 2 : sample + 1);
      }
      const std::string_view bytes(&samples.bytes[place * samples.width], samples.width);
      const std::uint64_t    word = ToUnsigned(bytes, samples.isBigEndian) >> lowBits & mask;
      double &               value = values[sample * area + pixel];
      if (pixels.isReal)
      {
        value = ToReal(word, bits);
      }
      else
      {
        value = pixels.isSigned ? ToSigned(word, bits) : static_cast<double>(word);
      }
    }
  }
  return values;
}

/** With the weights of PS3.3 C.7.6.3.1.2. */
void
ConvertYbrToRgb(std::vector<double> & values, std::size_t bits)
{
  constexpr double  redWeight = 0.299;
  constexpr double  blueWeight = 0.114;
  const double      middle = std::ldexp(0.5, static_cast<int>(bits));
  const std::size_t area = values.size() / 3;
  for (std::size_t pixel = 0; pixel < area; ++pixel)
  {
    const double luminance = values[pixel];
    const double blue = luminance + 2 * (1 - blueWeight) * (values[area + pixel] - middle);
    const double red = luminance + 2 * (1 - redWeight) * (values[2 * area + pixel] - middle);
    const double green = (luminance - redWeight * red - blueWeight * blue) / (1 - redWeight - blueWeight);
    const Triple colour{ red, green, blue };
    for (std::size_t channel = 0; channel < 3; ++channel)
    {
      values[channel * area + pixel] = std::clamp(std::round(colour[channel]), 0.0, 2 * middle - 1);
    }
  }
}
} // namespace

DicomPixels
DescribePixels(const DicomFile & file)
{
  const DicomTags tags(file.elements);
  DicomPixels     pixels;
  pixels.columns = tags.GetCount(dicom::Columns);
  pixels.rows = tags.GetCount(dicom::Rows);
  pixels.frames = std::max<std::size_t>(tags.GetCount(dicom::NumberOfFrames), 1);
  CheckGrid({ 2, { pixels.columns, pixels.rows, 1 } });
  if (pixels.frames > MostFrames)
  {
    Fail("the file declares ", pixels.frames, " frames, which is past the limit of ", MostFrames);
  }
  DescribeBits(tags, file.pixels, pixels);
  DescribeColour(tags, !file.pixels.fragments.empty(), pixels);
  const std::uint64_t held = LocateFrames(tags, file.pixels, pixels);
  if (held != pixels.frames)
  {
    Fail(
      "the file is cut short or damaged: it holds ", held, " frames but declares ", pixels.frames, "; copy it again");
  }
  return pixels;
}

std::vector<double>
ReadFrame(std::istream & stream, const DicomPixels & pixels, std::size_t frame)
{
  DicomSamples samples;
  if (pixels.compression == DicomCompression::None)
  {
    samples = ReadUncompressed(stream, pixels, frame);
  }
  else
  {
    std::string code;
    for (const DicomExtent & fragment : pixels.fragments[frame])
    {
      code += ReadExtent(stream, fragment);
    }
    samples = Decompress(code, pixels);
  }
  std::vector<double> values = ToValues(samples, pixels);
  if (pixels.isYbr)
  {
    ConvertYbrToRgb(values, pixels.bitsStored);
  }
  if (pixels.palette.empty())
  {
    return values;
  }
  std::vector<double> colours;
  for (const DicomTable & table : pixels.palette)
  {
    std::ranges::transform(values, std::back_inserter(colours), std::cref(table));
  }
  return colours;
}
} // namespace itk::lot
