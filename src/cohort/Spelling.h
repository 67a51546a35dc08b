#ifndef lot_cohort_Spelling_h
#define lot_cohort_Spelling_h

#include <string>

namespace itk::lot
{
/** Returns one form for texts that differ only in letter case, spacing or Unicode composition. Throws unless it is
 * UTF-8. */
std::string
Canonical(const std::string & text);
} // namespace itk::lot

#endif
