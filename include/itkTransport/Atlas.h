#ifndef itkTransport_Atlas_h
#define itkTransport_Atlas_h

#include "itkTransport/LabelImage.h"

#include <map>

namespace itk::lot
{
/** An Atlas is an image of labels in the common space. Its regions need not have names. */
struct Atlas
{
  LabelImage                    labels;
  std::map<double, std::string> names{};
};
} // namespace itk::lot

#endif
