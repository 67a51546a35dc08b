#include "study/Portrait.h"

#include "model/Sampling.h"
#include "model/ShiftFilter.h"
#include "study/Realism.h"

namespace itk::lot
{
namespace
{
constexpr std::size_t MostPortraitBlocks = 20'000;

/** A Gaussian's squared slopes along one axis sum to its squares over twice its variance. */
double
MeasureSmoothness(const Raster & image)
{
  const Grid & grid = image.grid;
  const Shape  strides = Strides(grid.size);
  double       squares = 0;
  double       slopes = 0;
  ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
    const double value = image.values[voxel];
    squares += value * value;
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      const double slope = index[axis] > 0 ? (value - image.values[voxel - strides[axis]]) / grid.spacing[axis] : 0;
      slopes += slope * slope;
    }
  });
  return std::sqrt(4 * std::log(2.0) * grid.dimension * squares / std::max(slopes, 1e-12 * squares));
}
} // namespace

Portraitist::Portraitist(const Model & model, const Cohort & training, Execution execution)
  : m_Model(model)
  , m_Training(training)
  , m_Execution(std::move(execution))
  , m_SumBlocks(model.preparation.grid.size, {}, FindBlock(model.preparation.grid, MostPortraitBlocks))
{}

std::vector<Portrait>
Portraitist::PortrayScans(const Rows & rows) const
{
  std::vector<Portrait> portraits(rows.size());
  m_Execution.ForEachItem(rows.size(), [&](std::size_t index, const Execution & threads) {
    const std::size_t row = rows[index];
    portraits[index] =
      Portray(ToImage(Prepare(m_Model.preparation, m_Training[row], threads, m_Model.placements[row]).density));
  });
  return portraits;
}

std::vector<Portrait>
Portraitist::PortraySamples(const MixtureModel & source, std::size_t count) const
{
  std::vector<Portrait> portraits(count);
  m_Execution.ForEachItem(count, [&](std::size_t number, const Execution & threads) {
    const Code code = Draw(source, { source.options.seed }, "", number);
    portraits[number] = Portray(Decode(source, code, threads, SampleParts::Image).image);
  });
  return portraits;
}

Portrait
Portraitist::Portray(const Raster & image) const
{
  const auto   values = Eigen::ArrayXf::Map(image.values.data(), Count(image.values));
  const double sum = values.cast<double>().sum();
  const double peak = values.maxCoeff();
  const auto   bright = static_cast<double>((values > static_cast<float>(Realism::VolumeLevel * peak)).count());
  return { sum * VoxelVolume(image.grid),
           peak,
           bright * VoxelVolume(image.grid),
           MeasureSmoothness(image),
           MeasureGrain(image),
           ApplyBlur(m_SumBlocks, values.data()) / static_cast<float>(m_Model.preparation.UsesTotals() ? 1 : sum) };
}
} // namespace itk::lot
