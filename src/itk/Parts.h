#ifndef lot_itk_Parts_h
#define lot_itk_Parts_h

#include "itkProcessObject.h"

namespace itk::lot
{
inline void
CopyThreads(const ProcessObject & from, ProcessObject & to)
{
  to.GetMultiThreader()->SetMaximumNumberOfThreads(from.GetMultiThreader()->GetMaximumNumberOfThreads());
  to.SetNumberOfWorkUnits(from.GetNumberOfWorkUnits());
}

/** Updates the part with its owner's threads, observers and abort flag. */
inline void
UpdateAsPartOf(ProcessObject & owner, ProcessObject & part)
{
  CopyThreads(owner, part);
  part.AddObserver(ProgressEvent(), [&](const EventObject &) {
    owner.UpdateProgress(part.GetProgress());
    part.SetAbortGenerateData(owner.GetAbortGenerateData());
  });
  part.Update();
  part.RemoveAllObservers();
}
} // namespace itk::lot

#endif
