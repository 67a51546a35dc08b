#ifndef lot_base_Wording_h
#define lot_base_Wording_h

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
} // namespace itk::lot

#endif
