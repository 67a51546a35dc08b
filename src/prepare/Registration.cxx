#include "prepare/Registration.h"

#include "grid/Blur.h"
#include "prepare/Moments.h"

#include "itkAffineTransform.h"
#include "itkCorrelationImageToImageMetricv4.h"
#include "itkEuler2DTransform.h"
#include "itkEuler3DTransform.h"
#include "itkRegularStepGradientDescentOptimizerv4.h"
#include "itkTransport/Bridge.h"

namespace itk::lot
{
namespace
{
/** Centred on the mass and in units of its radius, a turn and a shift are parameters of the same size. */
Affine
Normalise(const Moments & moments, double radius)
{
  Affine scaling;
  for (std::size_t axis = 0; axis < moments.dimension; ++axis)
  {
    scaling.linear[axis][axis] = 1 / radius;
  }
  return Compose(scaling, MoveCentre(moments, {}));
}

/** Blurred by sigma, with voxels of about this side. Both are in physical units. */
template <typename TImage>
typename TImage::Pointer
MakeLevel(const Density & density, const Affine & normalise, double sigma, double side)
{
  Shape  block{ 1, 1, 1 };
  Triple sigmas{};
  for (std::size_t axis = 0; axis < density.grid.dimension; ++axis)
  {
    const double spacing = density.grid.spacing[axis];
    block[axis] = std::clamp<std::size_t>(static_cast<std::size_t>(side / spacing), 1, density.grid.size[axis]);
    sigmas[axis] = sigma / spacing;
  }
  Raster level{ GridOfBlocks(density.grid, block), {} };
  Blur(density.grid.size, sigmas, block).Apply(density.mass.data(), level.values);
  const float peak = *std::max_element(level.values.begin(), level.values.end());
  std::transform(level.values.begin(), level.values.end(), level.values.begin(), [peak](float value) {
    return 1000 * value / peak;
  });
  level.grid.origin = normalise(level.grid.origin);
  for (double & spacing : level.grid.spacing)
  {
    spacing *= normalise.linear[0][0];
  }
  return ToItkImage<TImage>(level);
}

template <typename TImage, typename TTransform>
void
Optimise(const TImage * fixed, const TImage * moving, TTransform * transform, double firstStep)
{
  const auto metric = CorrelationImageToImageMetricv4<TImage, TImage>::New();
  metric->SetFixedImage(fixed);
  metric->SetMovingImage(moving);
  metric->SetMovingTransform(transform);
  metric->SetUseFixedImageGradientFilter(false);
  metric->SetUseMovingImageGradientFilter(false);
  metric->SetMaximumNumberOfWorkUnits(1);
  metric->Initialize();

  const auto optimizer = RegularStepGradientDescentOptimizerv4<double>::New();
  optimizer->SetMetric(metric);
  optimizer->SetNumberOfWorkUnits(1);
  optimizer->SetLearningRate(firstStep);
  optimizer->SetRelaxationFactor(0.6);
  optimizer->SetMinimumStepLength(firstStep / 50);
  optimizer->SetGradientMagnitudeTolerance(1e-8);
  optimizer->SetNumberOfIterations(150);
  optimizer->StartOptimization();
}

template <unsigned int VDimension>
Affine
RegisterIn(const Density & scan, const Density & target, bool isAffine)
{
  using ImageType = Image<float, VDimension>;
  using Rigid = std::conditional_t<VDimension == 2, Euler2DTransform<double>, Euler3DTransform<double>>;
  typename MatrixOffsetTransformBase<double, VDimension, VDimension>::Pointer transform = Rigid::New();
  if (isAffine)
  {
    transform = AffineTransform<double, VDimension>::New();
  }

  const Moments moments = MeasureMoments(target);
  const double  radius =
    std::sqrt((moments.covariance[0][0] + moments.covariance[1][1] + (VDimension == 3 ? moments.covariance[2][2] : 0)) /
              VDimension);
  const Affine fromTarget = Normalise(moments, radius);
  const Affine fromScan = Normalise(MeasureMoments(scan), radius);
  double       firstStep = 0.1;
  for (const double blocks : { 3e3, VDimension == 2 ? 1e4 : 4e4 })
  {
    const double side =
      std::pow(VoxelVolume(target.grid) * static_cast<double>(target.mass.size()) / blocks, 1.0 / VDimension);
    // The moving image is interpolated, so it stays finer.
    Optimise<ImageType>(MakeLevel<ImageType>(target, fromTarget, side / 2, 1.4 * side),
                        MakeLevel<ImageType>(scan, fromScan, side / 2, side / 2),
                        transform.GetPointer(),
                        firstStep);
    firstStep /= 8;
  }

  // ITK's transform takes the target's points to the scan's.
  Affine found;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(transform->GetMatrix()[row], VDimension, found.linear[row].begin());
    found.offset[row] = transform->GetOffset()[row];
  }
  return Compose(Invert(Compose(found, fromTarget)), fromScan);
}
} // namespace

Affine
Register(const Density & scan, const Density & target, bool isAffine)
{
  return (target.grid.dimension == 2 ? RegisterIn<2> : RegisterIn<3>)(scan, target, isAffine);
}
} // namespace itk::lot
