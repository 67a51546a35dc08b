#include "io/images/NiftiHeader.h"

#include "io/FileNames.h"
#include "io/images/Gzip.h"
#include "io/images/Space.h"

#include <map>

namespace itk::lot
{
namespace
{
/** By their names. Nothing unless the bytes are in MATLAB's format 4, and hold only 4 x 4 matrices of doubles. */
std::map<std::string, Affine>
ParseMatrices(std::string_view bytes)
{
  constexpr std::int32_t side = 4;
  constexpr std::int32_t bigEndianDoubles = 1000;
  struct
  {
    std::int32_t type, rows, columns, isComplex, nameLength;
  } entry{};
  std::array<std::array<double, side>, side> columns{};
  std::map<std::string, Affine>              matrices;
  while (bytes.size() > sizeof(entry) + sizeof(columns))
  {
    std::memcpy(&entry, bytes.data(), sizeof(entry));
    bytes.remove_prefix(sizeof(entry));
    const bool isSwapped = entry.rows != side;
    if (isSwapped)
    {
      nifti_swap_4bytes(sizeof(entry) / sizeof(entry.type), &entry);
    }
    const auto length = static_cast<std::size_t>(entry.nameLength);
    if ((entry.type != 0 && entry.type != bigEndianDoubles) || entry.rows != side || entry.columns != side ||
        entry.isComplex != 0 || length == 0 || length > bytes.size() - sizeof(columns))
    {
      return {};
    }
    std::memcpy(columns.data(), &bytes[length], sizeof(columns));
    if (isSwapped)
    {
      nifti_swap_8bytes(side * side, columns.data());
    }
    Affine & matrix = matrices[std::string(bytes.substr(0, length - 1))];
    for (std::size_t row = 0; row < 3; ++row)
    {
      matrix.linear[row] = { columns[0][row], columns[1][row], columns[2][row] };
      matrix.offset[row] = columns[3][row];
    }
    bytes.remove_prefix(length + sizeof(columns));
  }
  return bytes.empty() ? matrices : decltype(matrices){};
}
} // namespace

std::optional<Affine>
ReadSpmMatrix(const Path & image)
{
  constexpr unsigned int mostBytes = 1 << 16;
  const auto             path = FindSibling(image, ".mat");
  const std::string      bytes = path ? ReadStart(*path, mostBytes) : "";
  if (!path || bytes.empty())
  {
    return std::nullopt;
  }
  const auto   matrices = ParseMatrices(bytes);
  const Affine countFromOne{ Affine().linear, { 1, 1, 1 } };
  if (matrices.contains("mat"))
  {
    return Compose(matrices.at("mat"), countFromOne);
  }
  // SPM99 stored the matrix before its flip of left and right.
  if (matrices.contains("M"))
  {
    return Compose(Scaling({ -1, 1, 1 }), Compose(matrices.at("M"), countFromOne));
  }
  Fail("SPM takes this Analyze image's position from ",
       path->filename().string(),
       ", which is not a matrix in MATLAB's format 4; convert the image with nibabel, which reads the later formats: "
       "nib-convert IN.img OUT.nii");
}
} // namespace itk::lot
