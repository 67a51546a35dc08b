#ifndef lot_grid_Field_h
#define lot_grid_Field_h

#include "grid/Geometry.h"

namespace itk::lot
{
/** The key by which 3D Slicer tells a field that pushes from one that resamples, and its value for the first. */
constexpr const char * FieldTypeKey = "displacement field type";
constexpr const char * PushingFieldType = "modeling";

/** How a field's vectors are to be understood. */
struct FieldConvention
{
  /** From its components to LPS millimetres. */
  Matrix3 toWorld{ Affine().linear };
  /** The value of FieldTypeKey. A field that has none pushes. */
  std::string type{};
};

/** The field that moves mass the same way, along LPS axes. One that resamples is inverted, or refused if it folds. */
Raster
ToPushingField(Raster field, const FieldConvention & convention);
} // namespace itk::lot

#endif
