#include "io/images/NiftiHeader.h"

#include "io/FileNames.h"
#include "io/images/Gzip.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
constexpr std::size_t BlockVoxels = 1 << 15;

struct VoxelType
{
  Converter   append;
  std::size_t componentBytes;
  std::size_t components;

  std::size_t
  CountBytes() const
  {
    return componentBytes * components;
  }
};

template <typename T>
VoxelType
Of(std::size_t components = 1)
{
  return { AppendVoxels<T>, sizeof(T), components };
}

VoxelType
FindVoxelType(const NiftiHeader & header)
{
  switch (header.fields.datatype)
  {
    case NIFTI_TYPE_UINT8:
      return Of<std::uint8_t>();
    case NIFTI_TYPE_INT8:
      return Of<std::int8_t>();
    case NIFTI_TYPE_UINT16:
      return Of<std::uint16_t>();
    case NIFTI_TYPE_INT16:
      return Of<std::int16_t>();
    case NIFTI_TYPE_UINT32:
      return Of<std::uint32_t>();
    case NIFTI_TYPE_INT32:
      return Of<std::int32_t>();
    case NIFTI_TYPE_UINT64:
      return Of<std::uint64_t>();
    case NIFTI_TYPE_INT64:
      return Of<std::int64_t>();
    case NIFTI_TYPE_FLOAT32:
      return Of<float>();
    case NIFTI_TYPE_FLOAT64:
      return Of<double>();
    case NIFTI_TYPE_COMPLEX64:
      return Of<float>(2);
    case NIFTI_TYPE_COMPLEX128:
      return Of<double>(2);
    case NIFTI_TYPE_RGB24:
      return Of<std::uint8_t>(3);
    case NIFTI_TYPE_RGBA32:
      return Of<std::uint8_t>(4);
    default:
      Fail("the voxels are of an unknown type, ", header.fields.datatype, "; save them as float32");
  }
}

std::size_t
CountValues(const Stack & stack)
{
  return CountVoxels(stack.grid.size) * stack.frames * stack.channels;
}

Stack
Describe(const NiftiHeader & header, const Path & path)
{
  Stack stack = DescribeNifti(header, path);
  stack.channels *= FindVoxelType(header).components;
  stack.isPicture = header.fields.datatype == NIFTI_TYPE_RGB24 || header.fields.datatype == NIFTI_TYPE_RGBA32;
  CheckSize(stack);
  return stack;
}

/** read(start, count, block) copies bytes, counted from the first voxel, and tells whether it had them all. */
void
ReadVoxels(const NiftiHeader &                                           header,
           const std::function<bool(std::size_t, std::size_t, char *)> & read,
           Stack &                                                       stack)
{
  const VoxelType   type = FindVoxelType(header);
  const std::size_t voxels = CountValues(stack) / type.components;
  Conversion        conversion = stack.isPicture ? Conversion{} : FindScale(header);
  conversion.stride = type.components;
  std::vector<char> block(std::min(voxels, BlockVoxels) * type.CountBytes());
  stack.values.reserve(CountValues(stack));
  for (std::size_t component = 0; component < type.components; ++component)
  {
    for (std::size_t done = 0; done < voxels; done += BlockVoxels)
    {
      const std::size_t count = std::min(BlockVoxels, voxels - done);
      if (!read(done * type.CountBytes(), count * type.CountBytes(), block.data()))
      {
        Fail(CutShort);
      }
      if (header.isSwapped && type.componentBytes > 1)
      {
        nifti_swap_Nbytes(count * type.components, static_cast<int>(type.componentBytes), block.data());
      }
      type.append(&block[component * type.componentBytes], count, conversion, stack);
    }
  }
}

/** Reads to the end, which also makes zlib test its checksum. */
std::size_t
CountRemainingBytes(gzFile file)
{
  std::vector<char> block(BlockVoxels);
  std::size_t       total = 0;
  for (int count = 0; (count = gzread(file, block.data(), BlockVoxels)) > 0;)
  {
    total += count;
  }
  int error = Z_OK;
  gzerror(file, &error);
  if (error != Z_OK)
  {
    Fail(CutShort);
  }
  return total;
}

/** Where the voxels start in a single file whose vox_offset points into its header. */
std::size_t
InferOffset(const Path & path, std::size_t voxelBytes)
{
  constexpr std::size_t extensionAlignment = 16;
  const std::size_t     total = CountRemainingBytes(OpenGzip(path).get());
  if (total == sizeof(nifti_1_header) + voxelBytes)
  {
    return sizeof(nifti_1_header);
  }
  if (total <= FirstNiftiOffset + voxelBytes)
  {
    return FirstNiftiOffset;
  }
  const bool hasExtensions = ReadStart(path, FirstNiftiOffset)[sizeof(nifti_1_header)] != 0;
  if (!hasExtensions || (total - voxelBytes) % extensionAlignment != 0)
  {
    Fail("vox_offset is not set, and the file's length does not show where the voxels start; set it in the header");
  }
  return total - voxelBytes;
}

void
ReadVoxelFile(const NiftiHeader & header, const Path & path, Stack & stack)
{
  const double stated = header.fields.vox_offset;
  if (!(stated >= 0 && stated <= std::numeric_limits<int>::max()))
  {
    Fail("vox_offset is ", stated, ", which is not a place in a file; repair the image's header");
  }
  const std::size_t offset = IsHalfOfPair(path) || stated >= FirstNiftiOffset
                               ? static_cast<std::size_t>(stated)
                               : InferOffset(path, CountValues(stack) * FindVoxelType(header).componentBytes);
  const GzipFile    file = OpenGzip(path);
  gzbuffer(file.get(), BlockVoxels);
  const auto read = [&](std::size_t start, std::size_t count, char * block) {
    return (start > 0 || gzseek(file.get(), static_cast<z_off_t>(offset), SEEK_SET) >= 0) &&
           gzread(file.get(), block, static_cast<unsigned int>(count)) == static_cast<int>(count);
  };
  ReadVoxels(header, read, stack);
  CountRemainingBytes(file.get());
}

Path
FindHalf(const Path & path, const std::string & ending, const std::string & content)
{
  const auto half = IsHalfOfPair(path) ? FindSibling(path, ending) : path;
  if (!half)
  {
    Fail("the ", ending, " file with its ", content, " is missing");
  }
  return *half;
}
} // namespace

Stack
ReadNifti(const Path & path, bool withVoxels)
{
  const Path headerPath = FindHalf(path, ".hdr", "header");
  const auto header = ParseNiftiHeader(ReadStart(headerPath, sizeof(nifti_1_header)));
  if (!header || (header->isAnalyze && !IsHalfOfPair(path)))
  {
    RefuseFormat(headerPath);
  }
  const Path voxelPath = FindHalf(path, ".img", "voxels");
  Stack      stack = Describe(*header, path);
  if (withVoxels)
  {
    ReadVoxelFile(*header, voxelPath, stack);
  }
  return stack;
}

Stack
ParseNifti(std::string_view bytes)
{
  const auto header = ParseNiftiHeader(bytes);
  if (!header || header->isAnalyze || header->fields.vox_offset != FirstNiftiOffset)
  {
    Fail("these are not the bytes of a NIfTI-1 file without extensions");
  }
  Stack      stack = Describe(*header, {});
  const auto read = [&](std::size_t start, std::size_t count, char * block) {
    return bytes.copy(block, count, std::min(bytes.size(), FirstNiftiOffset + start)) == count;
  };
  ReadVoxels(*header, read, stack);
  return stack;
}
} // namespace itk::lot
