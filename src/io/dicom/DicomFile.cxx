#include "io/dicom/DicomFile.h"

#include "base/Error.h"
#include "io/dicom/DicomDictionary.h"
#include "io/dicom/DicomParser.h"

#include "itk_zlib.h"

#include <fstream>

namespace itk::lot
{
namespace
{
constexpr std::streamoff PreambleLength = 128;

/** Leaves the stream after the prefix, or at its start if there is none. */
bool
PassPrefix(std::istream & stream)
{
  for (const std::streamoff start : { PreambleLength, std::streamoff{} })
  {
    std::string prefix(4, '\0');
    if (stream.seekg(start).read(prefix.data(), 4) && prefix == "DICM")
    {
      return true;
    }
    stream.clear();
  }
  stream.seekg(0);
  return false;
}

std::unique_ptr<std::istream>
Inflate(std::istream & stream)
{
  constexpr std::streamoff mostBytes = std::streamoff{ 1 } << 32;
  constexpr uInt           chunk = 1 << 16;

  z_stream state{};
  if (inflateInit2(&state, -MAX_WBITS) != Z_OK)
  {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_streamp)> guard(&state, inflateEnd);

  auto        inflated = std::make_unique<std::stringstream>();
  std::string input(chunk, '\0');
  std::string output(chunk, '\0');
  for (int status = Z_OK; status != Z_STREAM_END;)
  {
    if (state.avail_in == 0)
    {
      state.next_in = reinterpret_cast<Bytef *>(input.data());
      state.avail_in = static_cast<uInt>(stream.read(input.data(), chunk).gcount());
    }
    state.next_out = reinterpret_cast<Bytef *>(output.data());
    state.avail_out = chunk;
    status = inflate(&state, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
    {
      RefuseCutShort();
    }
    if (!inflated->write(output.data(), chunk - state.avail_out) || inflated->tellp() > mostBytes)
    {
      Fail("the file is too large to inflate; export it without deflation");
    }
  }
  return inflated;
}

/** Leaves the stream at the data set. */
std::unique_ptr<std::istream>
OpenAtDataSet(const Path & path, DicomItem & metaInformation)
{
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*stream)
  {
    Fail("the file cannot be opened");
  }
  PassPrefix(*stream);
  DicomParser(*stream).ReadMetaInformation(metaInformation);
  if (DicomTags(metaInformation).GetText(dicom::TransferSyntaxUID) == dicom::DeflatedSyntax)
  {
    return Inflate(*stream);
  }
  return stream;
}
} // namespace

bool
StartsAsDicom(const Path & path)
{
  std::ifstream stream(path, std::ios::binary);
  return stream && (PassPrefix(stream) || DicomParser(stream).OpensPlausibly());
}

void
ParseDicom(const Path & path, DicomFile & file)
{
  const auto stream = OpenAtDataSet(path, file.elements);
  DicomParser(*stream).ReadDataSet(file);
}

std::unique_ptr<std::istream>
OpenDicom(const Path & path)
{
  DicomItem metaInformation;
  return OpenAtDataSet(path, metaInformation);
}

std::string
ReadExtent(std::istream & stream, const DicomExtent & extent)
{
  std::string bytes(extent.length, '\0');
  if (!stream.seekg(static_cast<std::streamoff>(extent.start))
         .read(bytes.data(), static_cast<std::streamsize>(extent.length)))
  {
    RefuseCutShort();
  }
  return bytes;
}

void
RefuseCutShort()
{
  Fail("the file is cut short or damaged; copy it again");
}
} // namespace itk::lot
