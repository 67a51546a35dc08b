#include "io/dicom/DicomTable.h"

#include "base/Error.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
constexpr double ByteValues = 1 << 8;
constexpr double ShortValues = 1 << 16;
} // namespace

double
DicomTable::operator()(double stored) const
{
  const auto last = static_cast<double>(values.size() - 1);
  return std::isnan(stored) ? stored : values[static_cast<std::size_t>(std::clamp(stored - first, 0.0, last))];
}

DicomTable
ReadDicomTable(const DicomTags & tags, DicomTag descriptor, DicomTag data, bool isSigned)
{
  const std::vector<double> description = tags.GetNumbers(descriptor);
  const std::vector<double> words = tags.GetNumbers(data);
  if (description.size() == 3)
  {
    // A full table's count wraps round to zero.
    const double count = description[0] > 0 ? description[0] : description[0] + ShortValues;
    DicomTable   table{ isSigned ? AsSignedShort(description[1]) : description[1], words };
    if (description[2] == 8 && static_cast<double>(words.size()) < count)
    {
      table.values.clear();
      for (const double word : words)
      {
        table.values.insert(table.values.end(), { std::fmod(word, ByteValues), std::floor(word / ByteValues) });
      }
    }
    if (count >= 1 && static_cast<double>(table.values.size()) >= count)
    {
      table.values.resize(static_cast<std::size_t>(count));
      return table;
    }
  }
  Fail("a lookup table of the file is incomplete or segmented; convert the image to NIfTI");
}

double
AsSignedShort(double number)
{
  return number >= ShortValues / 2 ? number - ShortValues : number;
}
} // namespace itk::lot
