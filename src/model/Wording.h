#ifndef lot_model_Wording_h
#define lot_model_Wording_h

#include <string>
#include <vector>

namespace itk::lot
{
/** Things that a user should know of a result, as whole sentences. */
using Notes = std::vector<std::string>;

/** Separated by commas, and cut short if there are many. */
std::string
ListNames(const std::vector<std::string> & names);

/** Such as "12.5%". */
std::string
Percent(double share);

/** The same for texts that differ only in letter case, spacing or Unicode composition. Throws unless it is UTF-8. */
std::string
Canonical(const std::string & text);
} // namespace itk::lot

#endif
