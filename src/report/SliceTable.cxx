#include "report/SliceTable.h"

#include "base/Text.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
std::vector<std::string>
NameColumns(std::size_t columns)
{
  std::vector<std::string> headers{ "panel", "plane", "row" };
  for (std::size_t column = 0; column < columns; ++column)
  {
    headers.push_back(Text("column_", column));
  }
  return headers;
}
} // namespace

SliceTable::SliceTable(const std::vector<Slice> & slices)
  : m_Columns(
      std::ranges::max_element(slices,
                               [](const Slice & first, const Slice & second) { return first.columns < second.columns; })
        ->columns)
  , m_Table(NameColumns(m_Columns))
{}

void
SliceTable::Add(const std::string & panel, const Slice & slice, const std::vector<float> & values)
{
  constexpr int digits = 4;
  for (std::size_t row = 0; row < slice.rows; ++row)
  {
    m_Table.Add(panel).Add(slice.name).Add(static_cast<double>(row));
    for (std::size_t column = 0; column < m_Columns; ++column)
    {
      const auto voxel = column < slice.columns ? slice.voxels[row * slice.columns + column] : std::nullopt;
      m_Table.Add(voxel ? values[*voxel] : NAN, digits);
    }
    m_Table.EndRow();
  }
}
} // namespace itk::lot
