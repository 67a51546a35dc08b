#include "io/images/NiftiWriter.h"

#include "io/images/Gzip.h"
#include "io/images/NiftiHeader.h"
#include "io/images/Space.h"

#include <algorithm>
#include <climits>

namespace itk::lot
{
namespace
{
void
SetGeometry(nifti_1_header & header, const Grid & grid)
{
  const Affine toRas = Compose(FlipRas(), IndexToWorld(grid));
  mat44        matrix{};
  for (std::size_t row = 0; row < 3; ++row)
  {
    std::copy(toRas.linear[row].begin(), toRas.linear[row].end(), matrix.m[row]);
    matrix.m[row][3] = static_cast<float>(toRas.offset[row]);
  }
  std::copy_n(matrix.m[0], 4, header.srow_x);
  std::copy_n(matrix.m[1], 4, header.srow_y);
  std::copy_n(matrix.m[2], 4, header.srow_z);
  nifti_mat44_to_quatern(matrix,
                         &header.quatern_b,
                         &header.quatern_c,
                         &header.quatern_d,
                         &header.qoffset_x,
                         &header.qoffset_y,
                         &header.qoffset_z,
                         &header.pixdim[1],
                         &header.pixdim[2],
                         &header.pixdim[3],
                         &header.pixdim[0]);
  header.xyzt_units = NIFTI_UNITS_MM;
  header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
  // A qform cannot hold a shear.
  header.qform_code = HasRightAngles(grid) ? NIFTI_XFORM_SCANNER_ANAT : NIFTI_XFORM_UNKNOWN;
}

nifti_1_header
MakeHeader(const Grid & grid, std::size_t components)
{
  constexpr int  componentAxis = 5;
  nifti_1_header header{};
  header.sizeof_hdr = sizeof(header);
  std::ranges::fill(header.dim, 1);
  std::ranges::fill(header.pixdim, 1.0F);
  std::ranges::copy(grid.size, &header.dim[1]);
  header.dim[0] = static_cast<short>(components > 1 ? componentAxis : grid.dimension);
  header.dim[componentAxis] = static_cast<short>(components);
  header.intent_code = components > 1 ? NIFTI_INTENT_VECTOR : NIFTI_INTENT_NONE;
  header.vox_offset = FirstNiftiOffset;
  header.scl_slope = 1;
  std::memcpy(header.magic, "n+1", sizeof(header.magic));
  SetGeometry(header, grid);
  return header;
}
} // namespace

template <typename TValue>
void
WriteNifti(const Grid & grid, const std::vector<TValue> & values, const Path & staged)
{
  nifti_1_header header = MakeHeader(grid, values.size() / CountVoxels(grid.size));
  header.datatype = std::is_same_v<TValue, float> ? NIFTI_TYPE_FLOAT32 : NIFTI_TYPE_FLOAT64;
  header.bitpix = CHAR_BIT * sizeof(TValue);
  std::array<char, FirstNiftiOffset> start{};
  std::memcpy(start.data(), &header, sizeof(header));

  // With T in its mode, zlib writes the bytes as they are.
  GzipFile   file = OpenGzip(staged, staged.extension() == ".gz" ? "wb" : "wbT");
  const auto write = [&](const void * bytes, std::size_t count) {
    return gzwrite(file.get(), bytes, static_cast<unsigned int>(count)) == static_cast<int>(count);
  };
  const std::size_t slice = grid.size[0] * grid.size[1];
  bool              isWhole = write(start.data(), start.size());
  for (std::size_t done = 0; isWhole && done < values.size(); done += slice)
  {
    isWhole = write(&values[done], slice * sizeof(TValue));
  }
  if (gzclose(file.release()) != Z_OK || !isWhole)
  {
    Fail("the file could not be written; is the disk full?");
  }
}

template void
WriteNifti(const Grid &, const std::vector<float> &, const Path &);
template void
WriteNifti(const Grid &, const std::vector<double> &, const Path &);
} // namespace itk::lot
