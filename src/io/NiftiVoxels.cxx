#include "io/NiftiVoxels.h"

#include "io/LibraryLock.h"
#include "transport/Error.h"

#include "itk_zlib.h"
#include "nifti1_io.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace itk::lot
{
namespace
{
using Converter = void (*)(const char *, std::size_t, double, double, std::vector<float> &);

template <typename T>
void
Append(const char * bytes, std::size_t count, double slope, double intercept, std::vector<float> & values)
{
  const std::size_t start = values.size();
  values.resize(start + count);
  for (std::size_t index = 0; index < count; ++index)
  {
    T value;
    std::memcpy(&value, bytes + index * sizeof(T), sizeof(T));
    values[start + index] = static_cast<float>(static_cast<double>(value) * slope + intercept);
  }
}

Converter
FindConverter(int type)
{
  switch (type)
  {
    case NIFTI_TYPE_UINT8:
      return Append<std::uint8_t>;
    case NIFTI_TYPE_INT8:
      return Append<std::int8_t>;
    case NIFTI_TYPE_UINT16:
      return Append<std::uint16_t>;
    case NIFTI_TYPE_INT16:
      return Append<std::int16_t>;
    case NIFTI_TYPE_UINT32:
      return Append<std::uint32_t>;
    case NIFTI_TYPE_INT32:
      return Append<std::int32_t>;
    case NIFTI_TYPE_UINT64:
      return Append<std::uint64_t>;
    case NIFTI_TYPE_INT64:
      return Append<std::int64_t>;
    case NIFTI_TYPE_FLOAT32:
      return Append<float>;
    case NIFTI_TYPE_FLOAT64:
      return Append<double>;
    default:
      return nullptr;
  }
}

auto
ReadHeader(const Path & path)
{
  const auto lock = LockFileLibraries();
  return std::unique_ptr<nifti_image, void (*)(nifti_image *)>(nifti_image_read(path.string().c_str(), 0),
                                                               nifti_image_free);
}
} // namespace

std::vector<float>
ReadNiftiVoxels(const Path & path)
{
  const auto header = ReadHeader(path);
  if (!header)
  {
    Fail("the header is damaged");
  }
  const std::string                                plain = header->iname;
  const std::string                                name = std::filesystem::exists(plain) ? plain : plain + ".gz";
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(name.c_str(), "rb"), gzclose);
  if (!file)
  {
    Fail("the file with its voxels, ", plain, ", is missing");
  }

  constexpr std::size_t blockVoxels = 1 << 15;
  const Converter       append = FindConverter(header->datatype);
  const bool            isScaled = std::isnormal(header->scl_slope);
  const bool            isSwapped = header->byteorder != nifti_short_order() && header->swapsize > 1;
  std::vector<char>     block(blockVoxels * header->nbyper);
  std::vector<float>    values;
  values.reserve(append != nullptr ? header->nvox : 0);
  gzbuffer(file.get(), blockVoxels);
  bool isWhole = gzseek(file.get(), header->iname_offset, SEEK_SET) >= 0;
  for (std::size_t done = 0; isWhole && done < header->nvox; done += blockVoxels)
  {
    const std::size_t count = std::min(blockVoxels, header->nvox - done);
    const auto        bytes = static_cast<int>(count * header->nbyper);
    isWhole = gzread(file.get(), block.data(), bytes) == bytes;
    if (append != nullptr)
    {
      if (isSwapped)
      {
        nifti_swap_Nbytes(count, header->swapsize, block.data());
      }
      append(block.data(), count, isScaled ? header->scl_slope : 1, isScaled ? header->scl_inter : 0, values);
    }
  }
  // Reading past the end makes zlib test its checksum.
  int error = Z_OK;
  gzread(file.get(), block.data(), 1);
  gzerror(file.get(), &error);
  if (!isWhole || error != Z_OK)
  {
    Fail("the file is cut short or damaged; copy it again");
  }
  return values;
}
} // namespace itk::lot
