#ifndef lot_study_Regions_h
#define lot_study_Regions_h

#include "itkTransport/LabelImage.h"

#include <map>

namespace itk::lot
{
/** Returns the voxels of the grid whose centres lie in each region. Throws if there are none. */
std::map<double, std::vector<std::size_t>>
FindRegions(const LabelImage & atlas, const Grid & grid);
} // namespace itk::lot

#endif
