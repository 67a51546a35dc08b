#ifndef lot_statistics_Quantiles_h
#define lot_statistics_Quantiles_h

#include <cstddef>

namespace itk::lot
{
/** The value that Student's t passes with this chance. The degrees of freedom are rounded. */
double
FindStudentQuantile(double tail, double freedom);

/** The same for Fisher's F, by Bartlett's approximation, which is exact for a numerator of two. */
double
FindFisherQuantile(double tail, std::size_t numerator, double denominator);
} // namespace itk::lot

#endif
