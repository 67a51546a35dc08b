#include "itkTransportFieldFile.h"

#include "grid/Field.h"

#include "itkMetaDataObject.h"

namespace itk::lot
{
Raster
InterpretField(Raster field, const MetaDataDictionary & entries)
{
  FieldConvention convention;
  ExposeMetaData(entries, FieldTypeKey, convention.type);
  std::vector<std::vector<double>> columns;
  ExposeMetaData(entries, "NRRD_measurement frame", columns);
  for (std::size_t column = 0; column < std::min<std::size_t>(columns.size(), field.grid.dimension); ++column)
  {
    for (std::size_t row = 0; row < std::min<std::size_t>(columns[column].size(), field.grid.dimension); ++row)
    {
      convention.toWorld[row][column] = columns[column][row];
    }
  }
  return ToPushingField(std::move(field), convention);
}
} // namespace itk::lot
