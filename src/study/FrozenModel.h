#ifndef lot_study_FrozenModel_h
#define lot_study_FrozenModel_h

#include "study/Evaluation.h"

namespace itk::lot
{
/** The frozen model's own, with the reading options that the setup asks for. Throws if the setup asks for
 * anything else that differs from the model, or that only fitting could use. */
Preparation
GetFrozenPreparation(const EvaluationSetup & setup);

/** Throws unless the option, of the preparation or the fit, has the model's value or can apply to a frozen model. */
void
RequireFrozenValue(const Model & model, const Option & option);
} // namespace itk::lot

#endif
