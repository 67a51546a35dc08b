#include "io/images/NiftiHeader.h"

#include "base/Error.h"
#include "io/images/Space.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
constexpr int HeaderSize = sizeof(nifti_1_header);
constexpr int MostAxes = 7;

nifti_analyze75
AsAnalyze(const NiftiHeader & header)
{
  nifti_analyze75 fields{};
  std::memcpy(&fields, &header.fields, sizeof(fields));
  return fields;
}

/** One along an axis that states none. The sign means different things to different programs, so it is dropped. */
Triple
GetVoxelSize(const nifti_1_header & fields)
{
  Triple size{};
  std::transform(&fields.pixdim[1], &fields.pixdim[4], size.begin(), [](float side) {
    return std::isnormal(side) ? std::abs(side) : 1;
  });
  return size;
}

Affine
ToAffine(const float * x, const float * y, const float * z)
{
  return { { { { x[0], x[1], x[2] }, { y[0], y[1], y[2] }, { z[0], z[1], z[2] } } }, { x[3], y[3], z[3] } };
}

Affine
GetQform(const nifti_1_header & fields)
{
  const Triple size = GetVoxelSize(fields);
  const mat44  matrix = nifti_quatern_to_mat44(fields.quatern_b,
                                               fields.quatern_c,
                                               fields.quatern_d,
                                               fields.qoffset_x,
                                               fields.qoffset_y,
                                               fields.qoffset_z,
                                               static_cast<float>(size[0]),
                                               static_cast<float>(size[1]),
                                               static_cast<float>(size[2]),
                                               fields.pixdim[0] < 0 ? -1 : 1);
  return ToAffine(matrix.m[0], matrix.m[1], matrix.m[2]);
}

/** How many times larger or smaller than pixdim an sform may make a voxel. One that records a registration scales. */
double
FindMostScaling(const nifti_1_header & fields, const Triple & lengths)
{
  constexpr double rounding = 1.02;
  constexpr double betweenScans = 1.5;
  constexpr double any = std::numeric_limits<double>::infinity();
  // Lengths of one are what a writer leaves that never set them.
  const auto isUnset = [](const Triple & sides) {
    return std::ranges::all_of(sides, [](double side) { return std::abs(side - 1) < 1e-4; });
  };
  if (fields.qform_code <= 0 && isUnset(GetVoxelSize(fields)))
  {
    return any;
  }
  if (fields.sform_code == NIFTI_XFORM_SCANNER_ANAT || isUnset(lengths))
  {
    return rounding;
  }
  return fields.sform_code == NIFTI_XFORM_ALIGNED_ANAT ? betweenScans : any;
}

/** Programs differ in which of the two they follow, and nothing in the file says which is stale. */
void
CheckSform(const nifti_1_header & fields, const Affine & sform, Grid grid)
{
  Place(grid, sform);
  CheckGrid(grid);
  const Triple stated = GetVoxelSize(fields);
  const double most = FindMostScaling(fields, grid.spacing);
  const Affine inverse = Invert(IndexToWorld(grid));
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // With a tilted gantry, pixdim may be the distance between the slices' planes.
    const Triple & normal = inverse.linear[axis];
    const double   betweenPlanes = 1 / std::hypot(normal[0], normal[1], normal[2]);
    if (grid.size[axis] > 1 && std::isnormal(fields.pixdim[axis + 1]) &&
        (stated[axis] > most * grid.spacing[axis] || betweenPlanes > most * stated[axis]))
    {
      const auto describe = [](const Triple & sides) { return Text(sides[0], " x ", sides[1], " x ", sides[2]); };
      Fail("the sform gives a voxel size of ",
           describe(grid.spacing),
           ", but pixdim gives ",
           describe(stated),
           "; correct the one that is wrong, or set sform_code to 0 to follow the qform and pixdim");
    }
  }
}

/** The voxel at the world's origin, counted from zero: the centre, unless SPM has named a plausible one. */
Triple
FindOriginVoxel(const NiftiHeader & header, const Shape & size)
{
  std::array<std::int16_t, 3> named{};
  if (header.isAnalyze)
  {
    std::memcpy(named.data(), AsAnalyze(header).originator, sizeof(named));
  }
  if (header.isSwapped)
  {
    nifti_swap_2bytes(named.size(), named.data());
  }
  const Triple sides = ToPoint(size);
  bool         isNamed = named != decltype(named){};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    isNamed = isNamed && named[axis] > -sides[axis] && named[axis] < 2 * sides[axis];
  }
  return isNamed ? Triple{ named[0] - 1.0, named[1] - 1.0, named[2] - 1.0 }
                 : Triple{ (sides[0] - 1) / 2, (sides[1] - 1) / 2, (sides[2] - 1) / 2 };
}

/** From voxel indices to RAS, in the file's unit. */
Affine
FindIndexToRas(const NiftiHeader & header, const Grid & grid, const Path & path)
{
  const nifti_1_header & fields = header.fields;
  if (header.isAnalyze)
  {
    if (const auto matrix = ReadSpmMatrix(path))
    {
      return *matrix;
    }
    if (const int orient = static_cast<unsigned char>(AsAnalyze(header).orient);
        orient > a75_transverse_unflipped && orient < a75_orient_unknown)
    {
      Fail("this Analyze header has the orientation code ",
           orient,
           ", which SPM ignores and other programs follow; convert it to NIfTI with the program that wrote it");
    }
  }
  else if (fields.sform_code > 0)
  {
    const Affine sform = ToAffine(fields.srow_x, fields.srow_y, fields.srow_z);
    CheckSform(fields, sform, grid);
    return sform;
  }
  else if (fields.qform_code > 0)
  {
    return GetQform(fields);
  }
  // As in SPM, the axes run to the left, to the front and up.
  const Triple size = GetVoxelSize(fields);
  const Triple origin = FindOriginVoxel(header, grid.size);
  return Compose(Scaling({ -size[0], size[1], size[2] }), { Affine().linear, { -origin[0], -origin[1], -origin[2] } });
}

double
FindUnit(const NiftiHeader & header)
{
  switch (header.isAnalyze ? NIFTI_UNITS_MM : XYZT_TO_SPACE(header.fields.xyzt_units))
  {
    case NIFTI_UNITS_METER:
      return ToMillimetres("m");
    case NIFTI_UNITS_MICRON:
      return ToMillimetres("um");
    default:
      return 1;
  }
}
} // namespace

std::optional<NiftiHeader>
ParseNiftiHeader(std::string_view bytes)
{
  NiftiHeader      header;
  nifti_1_header & fields = header.fields;
  if (bytes.size() < sizeof(fields))
  {
    return std::nullopt;
  }
  std::memcpy(&fields, bytes.data(), sizeof(fields));
  const auto hasAxes = [&] { return fields.dim[0] >= 1 && fields.dim[0] <= MostAxes; };
  header.isAnalyze = NIFTI_VERSION(fields) == 0;
  header.isSwapped = !hasAxes();
  if (header.isSwapped)
  {
    swap_nifti_header(&fields, header.isAnalyze ? 0 : 1);
  }
  // An Analyze header may be longer than the standard's, but not of NIfTI-2's length.
  constexpr int secondVersionSize = 540;
  const bool isKnown = !header.isAnalyze || (fields.sizeof_hdr >= HeaderSize && fields.sizeof_hdr < secondVersionSize);
  return hasAxes() && isKnown ? std::optional(header) : std::nullopt;
}

Stack
DescribeNifti(const NiftiHeader & header, const Path & path)
{
  const nifti_1_header & fields = header.fields;
  const auto             side = [&](int axis) {
    return static_cast<std::size_t>(std::max<int>(axis == 1 ? 0 : 1, axis <= fields.dim[0] ? fields.dim[axis] : 1));
  };
  Stack stack;
  stack.grid.size = { side(1), side(2), side(3) };
  stack.frames = side(4);
  stack.channels = side(5) * side(6) * side(7);
  CheckSize(stack);

  const double unit = FindUnit(header);
  const Affine scaling = Scaling({ unit, unit, unit });
  const Affine toWorld = Compose(FlipRas(), scaling);
  Place(stack.grid, Compose(toWorld, FindIndexToRas(header, stack.grid, path)));
  // This intent, unlike a plain vector's, has its components in RAS.
  const bool isRas = !header.isAnalyze && fields.intent_code == NIFTI_INTENT_DISPVECT;
  stack.field.toWorld = isRas ? toWorld.linear : scaling.linear;
  return stack;
}

Conversion
FindScale(const NiftiHeader & header)
{
  // SPM kept these two where NIfTI has them now.
  const nifti_1_header & fields = header.fields;
  if (std::isnormal(fields.scl_slope))
  {
    return { 1, fields.scl_slope, std::isfinite(fields.scl_inter) ? fields.scl_inter : 0 };
  }
  // Without a slope, SPM takes the range of the stored values to the calibrated one.
  const double stored = static_cast<double>(fields.glmax) - fields.glmin;
  const double calibrated = static_cast<double>(fields.cal_max) - fields.cal_min;
  if (header.isAnalyze && stored != 0 && std::isnormal(calibrated))
  {
    return { 1, calibrated / stored, fields.cal_min - calibrated / stored * fields.glmin };
  }
  return {};
}
} // namespace itk::lot
