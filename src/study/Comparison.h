#ifndef lot_study_Comparison_h
#define lot_study_Comparison_h

#include "embed/Storage.h"
#include "itkTransport/LabelImage.h"
#include "itkTransport/StudyResults.h"
#include "prepare/Preparation.h"

namespace itk::lot
{
/** Transport-based morphometry. The atlas is an image of labels in the common space, and may be null. */
Comparison
Compare(const Cohort &            cohort,
        const ComparisonOptions & options,
        const PreparationSetup &  setup,
        const Storage &           storage,
        const LabelImage *        atlas,
        Notes                     notes,
        const Execution &         execution);
} // namespace itk::lot

#endif
