#ifndef lot_study_ComparisonMethods_h
#define lot_study_ComparisonMethods_h

#include "itkTransport/StudyResults.h"
#include "study/Design.h"
#include "transport/TangentSpace.h"

namespace itk::lot
{
/** Sentences, for a paper, that say how the prepared scans were compared. */
std::vector<std::string>
DescribeMethods(const Comparison &        comparison,
                const Design &            design,
                Layout                    layout,
                const ComparisonOptions & options,
                const TangentSpace &      space);
} // namespace itk::lot

#endif
