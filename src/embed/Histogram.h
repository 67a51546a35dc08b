#ifndef lot_embed_Histogram_h
#define lot_embed_Histogram_h

#include <vector>

namespace itk::lot
{
constexpr std::size_t NumberOfQuantiles = 32;

/** Sorts the masses, which sum to one, cuts them into equal shares, and gives the mean logarithm in each. */
std::vector<float>
FindLogQuantiles(const std::vector<float> & masses);
} // namespace itk::lot

#endif
