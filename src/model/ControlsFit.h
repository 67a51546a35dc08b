#ifndef lot_model_ControlsFit_h
#define lot_model_ControlsFit_h

#include "cohort/Folds.h"
#include "embed/MapStore.h"
#include "model/Controls.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** Learns what is normal in each class from its real scans. Each subject counts once, and is held out whole from the
 * mean, the slopes and the spread against which its own peak is measured. */
std::vector<Controls>
FitControls(const MixtureModel & model, const MapStore & store, const FoldSource & folds, const Execution & execution);

/** Returns the factor that puts an image of unit mass on the scale of the controls' images. */
float
FindControlScale(const MixtureModel & model, double total);
} // namespace itk::lot

#endif
