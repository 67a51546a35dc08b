#include "prepare/Optimiser.h"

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
template <unsigned int VDimension>
using LinearTransform = MatrixOffsetTransformBase<double, VDimension, VDimension>;

template <unsigned int VDimension>
typename LinearTransform<VDimension>::Pointer
MakeTransform(const Affine & map, bool isAffine)
{
  using Rigid = std::conditional_t<VDimension == 2, Euler2DTransform<double>, Euler3DTransform<double>>;
  typename LinearTransform<VDimension>::Pointer transform = Rigid::New();
  if (isAffine)
  {
    transform = AffineTransform<double, VDimension>::New();
  }
  typename LinearTransform<VDimension>::MatrixType matrix;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(map.linear[row].begin(), VDimension, matrix[row]);
  }
  transform->SetMatrix(matrix);
  transform->SetOffset(Vector<double, VDimension>(map.offset.data()));
  return transform;
}

template <unsigned int VDimension>
Affine
RunStage(const OptimiserStage & stage, const Affine & start)
{
  using ImageType = Image<float, VDimension>;
  using Metric = CorrelationImageToImageMetricv4<ImageType, ImageType>;
  const auto transform = MakeTransform<VDimension>(start, stage.isAffine);
  const auto metric = Metric::New();
  metric->SetFixedImage(ToItkImage<ImageType>(stage.target));
  metric->SetMovingImage(ToItkImage<ImageType>(stage.scan));
  metric->SetMovingTransform(transform);
  metric->SetUseFixedImageGradientFilter(false);
  metric->SetUseMovingImageGradientFilter(false);
  metric->SetMaximumNumberOfWorkUnits(1);
  if (!stage.points.empty())
  {
    const auto points = Metric::FixedSampledPointSetType::New();
    for (std::size_t index = 0; index < stage.points.size(); ++index)
    {
      points->SetPoint(index, Point<double, VDimension>(stage.points[index].data()));
    }
    metric->SetFixedSampledPointSet(points);
    metric->SetUseSampledPointSet(true);
  }
  metric->Initialize();

  const auto optimizer = RegularStepGradientDescentOptimizerv4<double>::New();
  optimizer->SetMetric(metric);
  optimizer->SetNumberOfWorkUnits(1);
  optimizer->SetLearningRate(stage.firstStep);
  optimizer->SetRelaxationFactor(0.6);
  optimizer->SetMinimumStepLength(stage.firstStep / 50);
  optimizer->SetGradientMagnitudeTolerance(1e-8);
  optimizer->SetNumberOfIterations(150);
  optimizer->StartOptimization();

  Affine found;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(transform->GetMatrix()[row], VDimension, found.linear[row].begin());
    found.offset[row] = transform->GetOffset()[row];
  }
  return found;
}
} // namespace

Affine
OptimiserStage::Run(const Affine & start) const
{
  return (target.grid.dimension == 2 ? RunStage<2> : RunStage<3>)(*this, start);
}
} // namespace itk::lot
