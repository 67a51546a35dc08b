#ifndef lot_study_Comparison_h
#define lot_study_Comparison_h

#include "embed/Storage.h"
#include "itkTransport/Atlas.h"
#include "itkTransport/StudyResults.h"
#include "prepare/Preparation.h"

namespace itk::lot
{
/** Transport-based morphometry. The atlas may be null. */
Comparison
Compare(const Cohort &            cohort,
        const ComparisonOptions & options,
        const PreparationSetup &  setup,
        const Storage &           storage,
        const Atlas *             atlas,
        Notes                     notes,
        const Execution &         execution);
} // namespace itk::lot

#endif
