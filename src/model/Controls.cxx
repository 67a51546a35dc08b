#include "model/Controls.h"

#include <cmath>

namespace itk::lot
{
namespace
{
/** Displacements are fitted in a window this many times the widest smoothing, so that they cannot mimic a lesion. */
constexpr double ShiftWindow = 1.6;
} // namespace

VectorXd
Controls::ToDesign(const VectorXd & covariates) const
{
  VectorXd design = VectorXd::Ones(Count(centres) + 1);
  for (EigenIndex column = 0; column < Count(centres); ++column)
  {
    design(column + 1) = extents[column] > 0 ? (covariates(column) - centres[column]) / extents[column] : 0;
  }
  return design;
}

Eigen::ArrayXf
Controls::Expect(const VectorXd & design) const
{
  return Eigen::MatrixXf::Map(coefficients.data(), Count(coefficients) / design.size(), design.size()) *
         design.cast<float>();
}

double
Controls::FindP(double peak) const
{
  const double above = (ToEigen(peaks).array() >= peak).select(ToEigen(weights), 0).sum();
  // Thirds of a subject must add up to exactly one, or a p of 0.05 could fail that very level.
  constexpr double parts = 1e9;
  return std::min(1.0, (1 + std::round(parts * above) / parts) / static_cast<double>(CountHeldOut() + 1));
}

double
Controls::FindThreshold(double p) const
{
  return *std::partition_point(peaks.begin(), peaks.end() - 1, [&](double peak) { return FindP(peak) <= p; });
}

std::size_t
Controls::CountHeldOut() const
{
  return std::llround(ToEigen(weights).sum());
}

Shape
ControlGrid::ChooseBlock(const Grid & modelGrid)
{
  // A brain at 2 mm keeps its voxels.
  constexpr std::size_t mostBlocks = 1'200'000;
  return FindBlock(modelGrid, mostBlocks);
}

ControlGrid::ControlGrid(const Density & mean, const std::vector<double> & widths)
  : m_Grid(GridOfBlocks(mean.grid, ChooseBlock(mean.grid)))
  , m_Blocks(mean.grid.size, {}, ChooseBlock(mean.grid))
  , m_Shifts(m_Grid, ToBlocks(mean.mass.data()), widths.empty() ? 0 : ShiftWindow * widths.back())
{
  for (const double width : widths)
  {
    m_Smoothings.push_back(MakeSmoothing(m_Grid, width));
  }
}

Eigen::ArrayXf
ControlGrid::ToBlocks(const float * voxels) const
{
  return ApplyBlur(m_Blocks, voxels);
}

Eigen::ArrayXf
ControlGrid::Smooth(const Eigen::ArrayXf & blocks, std::size_t width) const
{
  return ApplyBlur(m_Smoothings[width], blocks.data());
}

float
FindTypicalValue(const Eigen::ArrayXf & image)
{
  return static_cast<float>(image.cast<double>().square().sum() / image.cast<double>().sum());
}

SpreadModerator::SpreadModerator(const Eigen::ArrayXf & mean)
{
  constexpr EigenIndex enough = 20'000;
  constexpr float      leastRelativeSpread = 1e-4F;
  const float          typical = FindTypicalValue(mean);
  m_LeastVariance = std::pow(leastRelativeSpread * typical, 2.0F);
  const EigenIndex stride = (mean > typical / 2).count() / enough + 1;
  EigenIndex       found = 0;
  for (EigenIndex voxel = 0; voxel < mean.size(); ++voxel)
  {
    if (mean(voxel) > typical / 2 && found++ % stride == 0)
    {
      m_Bright.push_back(voxel);
    }
  }
}

Eigen::ArrayXf
SpreadModerator::operator()(const Eigen::ArrayXf & variances) const
{
  std::vector<float> sample{ m_LeastVariance };
  for (const std::size_t voxel : m_Bright)
  {
    sample.push_back(variances.data()[voxel]);
  }
  const auto median = sample.begin() + Count(sample) / 2;
  std::nth_element(sample.begin(), median, sample.end());
  return ((variances.max(0) + std::max(*median, m_LeastVariance)) / 2).sqrt();
}
} // namespace itk::lot
