#ifndef lot_model_View_h
#define lot_model_View_h

#include "model/RowStore.h"

namespace itk::lot
{
/** Images by their coordinates in a view, one in each row. */
struct Points
{
  Matrix coordinates;
  /** The squared length that the coordinates leave out. */
  Vector residuals;

  Points
  Subset(const Rows & rows) const
  {
    return { SelectRows(coordinates, rows), SelectRows(residuals, rows) };
  }
};

/** The principal components of one kind of descriptor over the whole cohort. All images share this space, so
 * distances and densities in it can be compared. */
struct View
{
  std::vector<float> mean;
  /** Orthonormal, one after another. */
  std::vector<float> directions;
  /** The last coordinate is totalScale * (log(total) - totalCentre). The scale is zero unless totals are used. */
  double totalCentre{};
  double totalScale{};
  Points training;

  /** These two follow from the training coordinates: each row's squared length, and their mean, which is positive. */
  Vector squaredNorms;
  double variance{};

  void
  UpdateNorms()
  {
    squaredNorms = training.coordinates.rowwise().squaredNorm();
    variance = squaredNorms.sum() / static_cast<double>(std::max<Index>(1, squaredNorms.size())) + 1e-30;
  }

  Points
  Locate(std::vector<float> descriptor, double total) const;
};

/** Variances below the resolution are dropped. The totals are empty unless they are to be used. */
View
FitView(const RowStore &            descriptors,
        const std::vector<double> & totals,
        double                      resolution,
        const Execution &           execution,
        std::size_t                 components = 100);

/** From each point to each training image's coordinates. */
Matrix
SquaredDistances(const Points & points, const View & view);
} // namespace itk::lot

#endif
