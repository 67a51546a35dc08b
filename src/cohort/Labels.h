#ifndef lot_cohort_Labels_h
#define lot_cohort_Labels_h

#include <string>
#include <vector>

namespace itk::lot
{
/** The same for labels that differ only in case, spacing, the kind of dash, or how a number is written. */
std::string
LabelKey(const std::string & label);

/** The same for subjects that differ only in case, spacing, or how a whole number is written. Those such as 1.1 and
 * 1.10 are different people. */
std::string
SubjectKey(const std::string & subject);

/** The canonical text with only its letters and digits, so that "Subject ID" matches subject_id. */
std::string
WithoutPunctuation(const std::string & text);

/** The label that sensitivity is plainly for, as AD is beside CN, or A+ beside A-. Otherwise empty. */
std::string
FindPositive(const std::vector<std::string> & labels);
} // namespace itk::lot

#endif
