#include "io/Stack.h"

#include "io/LibraryLock.h"
#include "io/Voxels.h"
#include "transport/Error.h"

#include "itk_zlib.h"
#include "nifti1_io.h"

#include <algorithm>
#include <cmath>


namespace itk::lot
{
namespace
{
Converter
FindConverter(int type)
{
  switch (type)
  {
    case NIFTI_TYPE_UINT8:
      return AppendVoxels<std::uint8_t>;
    case NIFTI_TYPE_INT8:
      return AppendVoxels<std::int8_t>;
    case NIFTI_TYPE_UINT16:
      return AppendVoxels<std::uint16_t>;
    case NIFTI_TYPE_INT16:
      return AppendVoxels<std::int16_t>;
    case NIFTI_TYPE_UINT32:
      return AppendVoxels<std::uint32_t>;
    case NIFTI_TYPE_INT32:
      return AppendVoxels<std::int32_t>;
    case NIFTI_TYPE_UINT64:
      return AppendVoxels<std::uint64_t>;
    case NIFTI_TYPE_INT64:
      return AppendVoxels<std::int64_t>;
    case NIFTI_TYPE_FLOAT32:
      return AppendVoxels<float>;
    case NIFTI_TYPE_FLOAT64:
      return AppendVoxels<double>;
    default:
      return nullptr;
  }
}

auto
ReadHeader(const Path & path)
{
  const auto lock = LockFileLibraries();
  nifti_set_debug_level(0);
  return std::unique_ptr<nifti_image, void (*)(nifti_image *)>(
    is_nifti_file(path.string().c_str()) < 0 ? nullptr : nifti_image_read(path.string().c_str(), 0), nifti_image_free);
}

/** Empty, but still checked, unless they are real numbers. */
std::vector<float>
ReadVoxels(const nifti_image * header)
{
  const std::string                                plain = header->iname;
  const std::string                                name = std::filesystem::exists(plain) ? plain : plain + ".gz";
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(name.c_str(), "rb"), gzclose);
  if (!file)
  {
    Fail("the file with its voxels, ", plain, ", is missing");
  }

  constexpr std::size_t blockVoxels = 1 << 15;
  const Converter       append = FindConverter(header->datatype);
  const Conversion      conversion =
    std::isnormal(header->scl_slope) ? Conversion{ 1, header->scl_slope, header->scl_inter } : Conversion{};
  const bool         isSwapped = header->byteorder != nifti_short_order() && header->swapsize > 1;
  std::vector<char>  block(blockVoxels * header->nbyper);
  std::vector<float> values;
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
      append(block.data(), count, conversion, values);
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

/** NIfTI's world is RAS, and ITK's is LPS. */
void
SetGeometry(const nifti_image & header, Grid & grid)
{
  const mat44 & matrix = header.sform_code > 0 ? header.sto_xyz : header.qto_xyz;
  const double  unit = header.xyz_units == NIFTI_UNITS_METER ? 1e3 : header.xyz_units == NIFTI_UNITS_MICRON ? 1e-3 : 1;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double length = std::hypot(double{ matrix.m[0][axis] }, matrix.m[1][axis], matrix.m[2][axis]);
    grid.spacing[axis] = unit * length;
    grid.origin[axis] = (axis < 2 ? -unit : unit) * matrix.m[axis][3];
    for (std::size_t row = 0; row < 3; ++row)
    {
      grid.direction[row][axis] = (row < 2 ? -1.0 : 1.0) * matrix.m[row][axis] / length;
    }
  }
}
} // namespace

std::optional<Stack>
ReadNifti(const Path & path, bool withVoxels)
{
  const auto header = ReadHeader(path);
  if (!header)
  {
    return std::nullopt;
  }
  const auto side = [&](int axis) {
    return static_cast<std::size_t>(axis <= header->ndim ? std::max(1, header->dim[axis]) : 1);
  };
  Stack stack;
  stack.grid.size = { side(1), side(2), side(3) };
  stack.frames = side(4);
  stack.channels = side(5) * side(6) * side(7);
  CheckSize(stack);
  if (header->sform_code > 0 || header->qform_code > 0)
  {
    SetGeometry(*header, stack.grid);
  }
  else
  {
    stack.grid = ReadWithItk(path, false).grid;
  }
  CheckSize(stack);
  if (withVoxels)
  {
    stack.values = ReadVoxels(header.get());
  }
  // This intent, unlike a plain vector's, has its components in RAS.
  if (header->intent_code == NIFTI_INTENT_DISPVECT && stack.channels == 3)
  {
    const auto end = stack.values.begin() + static_cast<std::ptrdiff_t>(stack.values.size() / 3 * 2);
    std::transform(stack.values.begin(), end, stack.values.begin(), std::negate<>());
  }
  return FindConverter(header->datatype) != nullptr ? std::optional(std::move(stack)) : std::nullopt;
}
} // namespace itk::lot
