#ifndef lot_statistics_KMeans_h
#define lot_statistics_KMeans_h

#include "statistics/Gram.h"

namespace itk::lot
{
/** The rows of each cluster, by Lloyd's algorithm from the best of several k-means++ starts (Arthur and
 * Vassilvitskii, 2007). Each cluster has at least two rows unless there is only one, so there are fewer clusters than
 * asked for when the rows are too few or too alike. */
std::vector<Rows>
KMeans(const MatrixXd & gram, std::size_t clusters, unsigned int seed);
} // namespace itk::lot

#endif
