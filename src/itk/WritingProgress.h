#ifndef lot_itk_WritingProgress_h
#define lot_itk_WritingProgress_h

#include "base/Execution.h"

#include "itkProcessObject.h"

namespace itk::lot
{
/** Starts the filter's progress again, for work that follows its update. */
inline Execution
RestartProgress(ProcessObject & filter)
{
  filter.SetAbortGenerateData(false);
  filter.UpdateProgress(0);
  return Execution(filter);
}
} // namespace itk::lot

#endif
