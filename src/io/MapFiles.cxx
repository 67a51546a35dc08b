#include "io/MapFiles.h"

#include "io/images/ImageFile.h"

namespace itk::lot
{
void
MapFiles::Write(const MapImages & map, const Path & folder) const
{
  WriteField(map.field, folder / field);
  if (!map.growth.values.empty())
  {
    WriteImage(map.growth, folder / growth);
    WriteImage(map.newMass, folder / newMass);
  }
}
} // namespace itk::lot
