#include "study/MaximumTest.h"

#include "base/VectorKernels.h"
#include "statistics/LeastSquares.h"
#include "statistics/Quantiles.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
using Ratios = Eigen::Array<float, 1, Eigen::Dynamic>;

/** So many rows of weights share each pass over the residuals. */
constexpr std::size_t BatchRows = 144;

double
FindThreshold(double tail, std::size_t terms, double freedom)
{
  if (tail == 0)
  {
    return std::numeric_limits<double>::infinity();
  }
  return terms == 1 ? FindStudentQuantile(tail, freedom) : FindFisherQuantile(2 * tail, terms, freedom);
}

/** The model's statistic for rearranged residuals y, in terms of a few products with y, so that no model is refitted.
 * The numerator sums the squared products with the first vectors, which are the effects. The denominator is the
 * weights' product with y squared, less the factors times the squared products with the other vectors. */
struct QuadraticForms
{
  explicit QuadraticForms(const LinearModel & model)
    : effects(model.GetEffects().cols())
    , weights(model.GetVarianceWeights())
  {
    const MatrixXd   design = JoinColumns(model.GetNuisance(), model.GetEffects());
    const MatrixXd   weighted = weights.asDiagonal() * design;
    const MatrixXd   basis = Orthonormalise(JoinColumns(design, weighted / weights.maxCoeff()));
    const MatrixXd   ofDesign = basis.transpose() * design;
    const MatrixXd   cross = basis.transpose() * weighted * ofDesign.transpose();
    const Eigenpairs pairs = LeadingEigenpairs(
      cross + cross.transpose() - ofDesign * (design.transpose() * weighted) * ofDesign.transpose(), basis.cols());
    vectors = JoinColumns(model.GetEffects(), basis * pairs.vectors);
    factors = pairs.values.cast<float>();
  }

  EigenIndex      effects;
  VectorXd        weights;
  MatrixXd        vectors;
  Eigen::VectorXf factors;
};

/** Several relabellings, whose weights are applied to a block of residuals together. */
class Batch
{
public:
  Batch(const QuadraticForms & forms,
        const Relabellings &   relabellings,
        std::size_t            first,
        std::size_t            count,
        std::size_t            channels)
    : m_Forms(forms)
    , m_Channels(static_cast<EigenIndex>(channels))
    , m_Vectors(count * forms.vectors.cols(), forms.vectors.rows())
    , m_Weights(count, forms.vectors.rows())
  {
    const EigenIndex each = forms.vectors.cols();
    for (EigenIndex index = 0; index < m_Weights.rows(); ++index)
    {
      const Relabelling relabelling = relabellings.Draw(first + index);
      for (EigenIndex row = 0; row < m_Weights.cols(); ++row)
      {
        const auto source = static_cast<EigenIndex>(relabelling.order[row]);
        m_Vectors.col(source).segment(index * each, each) =
          (relabelling.signs(row) * forms.vectors.row(row)).cast<float>();
        m_Weights(index, source) = static_cast<float>(forms.weights(row));
      }
    }
  }

  void
  Multiply(const ResidualBlocks & blocks, std::size_t block)
  {
    blocks.Read(block, m_Residuals);
    Multiply(m_Vectors, m_Products);
    m_Residuals = m_Residuals.cwiseAbs2();
    Multiply(m_Weights, m_Squares);
  }

  const Ratios &
  FindRatios(std::size_t number)
  {
    const auto       index = static_cast<EigenIndex>(number);
    const EigenIndex width = m_Products.cols() / m_Channels;
    m_Ratios.setZero(width);
    // This floor is about the rounding in the sums, which start from residuals of unit length.
    const auto floor = static_cast<float>(1e-5 * m_Forms.weights.mean());
    m_Variances.setZero(width);
    for (EigenIndex channel = 0; channel < m_Channels; ++channel)
    {
      const auto products =
        m_Products.block(index * m_Forms.vectors.cols(), channel * width, m_Forms.vectors.cols(), width).array();
      m_Variances += m_Squares.row(index).segment(channel * width, width).array();
      for (EigenIndex row = 0; row < m_Forms.effects; ++row)
      {
        m_Ratios += products.row(row).square();
      }
      for (EigenIndex row = 0; row < m_Forms.factors.size(); ++row)
      {
        m_Variances -= m_Forms.factors(row) * products.row(m_Forms.effects + row).square();
      }
    }
    m_Ratios /= m_Variances.max(floor);
    return m_Ratios;
  }

  float
  GetEffect(std::size_t number, EigenIndex place) const
  {
    return m_Products(static_cast<EigenIndex>(number) * m_Forms.vectors.cols(), place);
  }

private:
  void
  Multiply(const FloatRows & weights, FloatRows & products) const
  {
    const auto columns = static_cast<std::size_t>(m_Residuals.cols());
    products.resize(weights.rows(), m_Residuals.cols());
    MultiplyMatrices({ weights.data(), static_cast<std::size_t>(weights.cols()) },
                     { m_Residuals.data(), columns },
                     { products.data(), columns },
                     weights.rows(),
                     weights.cols(),
                     columns);
  }

  const QuadraticForms & m_Forms;
  EigenIndex             m_Channels;
  FloatRows              m_Vectors;
  FloatRows              m_Weights;
  FloatRows              m_Residuals;
  FloatRows              m_Products;
  FloatRows              m_Squares;
  Ratios                 m_Ratios;
  Ratios                 m_Variances;
};
} // namespace

PlaceTests
TestPlaces(const Measurements & measurements,
           const LinearModel &  model,
           const Relabellings & relabellings,
           double               tail,
           const MapStore &     store,
           const Execution &    execution)
{
  const ResidualBlocks blocks(measurements, model, store, execution.Stage(0, 0.1));
  const QuadraticForms forms(model);
  const Rows &         tested = measurements.tested;
  const std::size_t    terms = measurements.channels * model.GetEffects().cols();
  PlaceTests           tests;
  tests.hasSigns = terms == 1;
  tests.threshold =
    FindThreshold(tail, terms, static_cast<double>(measurements.channels) * model.GetDegreesOfFreedom());
  tests.statistics.resize(CountVoxels(measurements.shape));
  const auto threshold = static_cast<float>(tests.threshold);
  const auto leastRatio = tests.hasSigns ? threshold * threshold : threshold;

  std::vector<double> largestRatios(relabellings.GetCount());
  std::vector<double> largestMasses(relabellings.GetCount());
  const std::size_t   each = std::max<std::size_t>(1, BatchRows / forms.vectors.cols());
  execution.Stage(0.1, 1).ForEachItem(
    (largestRatios.size() + each - 1) / each, [&](std::size_t number, const Execution &) {
      const std::size_t                first = number * each;
      std::vector<std::vector<Excess>> excesses(std::min(each, largestRatios.size() - first));
      Batch                            batch(forms, relabellings, first, excesses.size(), measurements.channels);
      for (std::size_t block = 0; block < blocks.GetCount(); ++block)
      {
        batch.Multiply(blocks, block);
        const std::size_t * places = &tested[block * blocks.GetWidth()];
        const auto          count =
          static_cast<EigenIndex>(std::min(blocks.GetWidth(), tested.size() - block * blocks.GetWidth()));
        for (std::size_t index = 0; index < excesses.size(); ++index)
        {
          const Ratios & ratios = batch.FindRatios(index);
          const float    largest = ratios.maxCoeff();
          const auto     statistic = [&](EigenIndex place) {
            return tests.hasSigns ? std::copysign(std::sqrt(ratios(place)), batch.GetEffect(index, place))
                                  : ratios(place);
          };
          largestRatios[first + index] = std::max<double>(largestRatios[first + index], largest);
          for (EigenIndex place = 0; first + index == 0 && place < count; ++place)
          {
            tests.statistics[places[place]] = statistic(place);
          }
          for (EigenIndex place = 0; largest > leastRatio && place < count; ++place)
          {
            if (ratios(place) > leastRatio)
            {
              excesses[index].push_back(
                { places[place], statistic(place) - std::copysign(threshold, statistic(place)) });
            }
          }
        }
      }
      std::ranges::transform(excesses, &largestMasses[first], [&](const std::vector<Excess> & own) {
        return FindLargestMass(measurements.shape, own);
      });
      if (first == 0)
      {
        tests.clusters = FindClusters(measurements.shape, excesses[0]);
      }
    });

  const Relabellings::Distribution ofRatios(relabellings, largestRatios);
  const Relabellings::Distribution ofMasses(relabellings, largestMasses);
  for (const double statistic : tests.statistics)
  {
    tests.p.push_back(statistic == 0 ? 1 : ofRatios.FindP(tests.hasSigns ? statistic * statistic : statistic));
  }
  for (const VoxelCluster & cluster : tests.clusters)
  {
    tests.clusterP.push_back(ofMasses.FindP(std::abs(cluster.mass)));
  }
  return tests;
}
} // namespace itk::lot
