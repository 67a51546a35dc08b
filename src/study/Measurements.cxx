#include "study/Measurements.h"

namespace itk::lot
{
namespace
{
/** This is no power of two, so that the rows of a block do not compete for one set of the cache. */
constexpr std::size_t MostColumns = 528;

MatrixXd
ReadPlaces(const Measurements & measurements, const Rows & places, EigenIndex width)
{
  const auto         channels = static_cast<EigenIndex>(measurements.channels);
  MatrixXd           data = MatrixXd::Zero(measurements.factors.size(), width * channels);
  std::vector<float> span(places.back() - places.front() + 1);
  for (EigenIndex scan = 0; scan < data.rows(); ++scan)
  {
    for (EigenIndex channel = 0; channel < channels; ++channel)
    {
      measurements.values.Read(scan,
                               (measurements.firstChannel + channel) * CountVoxels(measurements.shape) + places.front(),
                               span.size(),
                               span.data());
      for (EigenIndex place = 0; place < Count(places); ++place)
      {
        data(scan, channel * width + place) = measurements.factors(scan) * span[places[place] - places.front()];
      }
    }
  }
  return data;
}
} // namespace

ResidualBlocks::ResidualBlocks(const Measurements & measurements,
                               const LinearModel &  model,
                               const MapStore &     store,
                               const Execution &    execution)
  : m_Rows(model.GetEffects().rows())
  , m_Width(std::min(measurements.tested.size() / 16 * 16 + 16, MostColumns / measurements.channels))
  , m_Blocks(
      store.MakeRows((measurements.tested.size() + m_Width - 1) / m_Width, m_Rows * m_Width * measurements.channels))
{
  const Rows & tested = measurements.tested;
  const auto   width = static_cast<EigenIndex>(m_Width);
  const auto   channels = static_cast<EigenIndex>(measurements.channels);
  execution.ForEachItem(GetCount(), [&](std::size_t block, const Execution &) {
    const Rows places(tested.data() + block * m_Width, tested.data() + std::min(tested.size(), (block + 1) * m_Width));
    const MatrixXd data = ReadPlaces(measurements, places, width);
    MatrixXd       residuals = model.Residuals(data);
    const auto     sumChannels = [&](const MatrixXd & values) -> VectorXd {
      const VectorXd squares = values.colwise().squaredNorm();
      return MatrixXd::Map(squares.data(), width, channels).rowwise().sum();
    };
    // What varies by no more than rounding has nothing to test.
    const Eigen::ArrayXd squares = sumChannels(residuals);
    const VectorXd       scales = (squares > 1e-12 * sumChannels(data).array()).select(squares.rsqrt(), 0);
    std::vector<float>   values(m_Blocks.GetLength());
    FloatRows::Map(values.data(), m_Rows, width * channels) =
      (residuals * scales.replicate(channels, 1).asDiagonal()).cast<float>();
    m_Blocks.Write(block, std::move(values));
  });
}

void
ResidualBlocks::Read(std::size_t block, FloatRows & residuals) const
{
  residuals.resize(m_Rows, static_cast<EigenIndex>(m_Blocks.GetLength()) / m_Rows);
  m_Blocks.Read(block, 0, m_Blocks.GetLength(), residuals.data());
}
} // namespace itk::lot
