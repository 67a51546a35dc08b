#ifndef lot_embed_View_h
#define lot_embed_View_h

#include "embed/Descriptors.h"
#include "statistics/Gram.h"

namespace itk::lot
{
/** Images by their coordinates in a view, one in each row. */
struct Points
{
  MatrixXd coordinates;
  /** The squared length that the coordinates leave out. */
  VectorXd residuals;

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
  /** What each covariate adds to each coordinate. The training coordinates have had that taken out. */
  MatrixXd slopes;
  Points   training;

  /** Each training image's squared length, and the mean of those, which is positive. UpdateNorms sets both. */
  VectorXd squaredNorms;
  double   variance{};

  void
  UpdateNorms()
  {
    squaredNorms = training.coordinates.rowwise().squaredNorm();
    variance = squaredNorms.sum() / static_cast<double>(std::max<EigenIndex>(1, squaredNorms.size())) + 1e-30;
  }

  /** The covariates have a row for each training image, and a mean of zero. */
  void
  Adjust(const MatrixXd & covariates);

  Points
  Locate(std::vector<float> descriptor, double total, const VectorXd & covariates = {}) const;
};

/** A model from the first format has no histogram, and leaves that view empty. */
using Views = std::array<View, NumberOfViews>;
/** The same images in each view. */
using Location = std::array<Points, NumberOfViews>;

/** From each point to each training image's coordinates. */
MatrixXd
SquaredDistances(const Points & points, const View & view);
} // namespace itk::lot

#endif
