#ifndef lot_study_change_Extents_h
#define lot_study_change_Extents_h

#include "study/change/Outlines.h"

namespace itk::lot
{
/** Owners holds for each voxel the index of its outline plus one, or zero. */
using Owners = std::vector<std::uint32_t>;

Owners
MarkCores(const std::vector<Outline> & outlines, std::size_t scan, const Grid & grid);

/** Sets each outline's extents from all the cores. */
void
SetExtents(std::vector<Outline> & outlines, const Grid & grid);
} // namespace itk::lot

#endif
