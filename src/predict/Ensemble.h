#ifndef lot_predict_Ensemble_h
#define lot_predict_Ensemble_h

#include "embed/LocalView.h"
#include "itkTransport/Option.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** What one member of the ensemble looks at. The first four are the views, in their order. */
enum class Source : std::uint8_t
{
  Transport,
  Voxels,
  Edges,
  Histogram,
  Total,
  Local,
  /** The sum of the kernels of those views that are in use. */
  Combined
};

constexpr std::array<const char *, 7> SourceNames{ "transport", "voxels", "edges",   "histogram",
                                                   "total",     "local",  "combined" };

inline const char *
NameSource(Source source)
{
  return SourceNames.at(static_cast<std::size_t>(source));
}

/** A family of Gaussian processes, fitted and averaged. */
struct EnsembleMember
{
  Source source{};
  /** A Gaussian kernel is exp(-sharpness * d^2 / the mean of d^2), and a sharpness of zero means a linear one. */
  double sharpness{};
  /** For a local member, this is an index into LocalWidths. */
  std::size_t scale{};
  double      prior{};
  double      weight{};
  /** There is a row for each training image or each window, and none if the weight is zero. */
  MatrixXd coefficients{};
  /** For each window, this is the logarithm of its evidence over that of no effect, and its effect's sign. */
  std::vector<double> evidence{};
  std::vector<double> signs{};
};

/** The default rule: it predicts a number, or each class's indicator, by averaging its members. */
struct Ensemble
{
  std::vector<EnsembleMember> members;
  /** These are the targets' means. There are none if the model has no ensemble. */
  std::vector<double> means;
  /** The members' sum, less the covariates and a one times these, is a departure from the means. */
  MatrixXd offsets;

  bool
  IsFitted() const
  {
    return !means.empty();
  }

  /** Turns departures into the logits that linear discriminant analysis gives when they are small. */
  MatrixXd
  ToLogits(const MatrixXd & departures) const
  {
    return departures * ToEigen(means).cwiseInverse().asDiagonal();
  }

  /** Whether what it has learned has the right shape for the model. */
  bool
  Suits(const MixtureModel & model) const;
};

/** Whether the options allow the source, and the model's images differ in it. */
bool
IsInUse(Source source, const MixtureModel & model);

/** The member's kernel between these points, which may be the training images, and those rows of the training images.
 */
MatrixXd
ComputeKernel(const EnsembleMember & member, const MixtureModel & model, const Location & points, const Rows & rows);

/** A member's kernel among some training images. */
MatrixXd
ComputeKernel(const EnsembleMember & member, const MixtureModel & model, const Rows & rows);

/** Applies an ensemble, which must outlive it, as must its model. Threads may share one. */
class EnsemblePredictor
{
public:
  EnsemblePredictor(const Ensemble & ensemble, const MixtureModel & model);

  /** Gives one row of departures from the means. The descriptor is that of the local views' source. */
  MatrixXd
  operator()(const Location & location, const std::vector<float> & descriptor, const VectorXd & covariates) const;

private:
  const Ensemble &       m_Ensemble;
  const MixtureModel &   m_Model;
  std::vector<LocalView> m_LocalViews;
};

Option
ViewsOption(std::vector<std::string> & names);
} // namespace itk::lot

#endif
