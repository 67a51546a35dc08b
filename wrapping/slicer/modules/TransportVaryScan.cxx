#include "SlicerModule.h"

#include "itkTransportVariationImageFilter.h"

namespace itk::lot::slicer
{
namespace
{
template <unsigned int VDimension>
void
Vary(const Module & module, const TransportMFAModel & model, const Raster & volume)
{
  // Doubles keep any labels apart, and one filter keeps its draw for both images.
  using ImageType = Image<double, VDimension>;
  const auto filter = TransportVariationImageFilter<ImageType>::New();
  filter->SetModel(&model);
  module.SetOptions(*filter, { "seed", "spread" });
  filter->SetInput(ToItkImage<ImageType>(volume));
  Update(*filter, "Varying");
  const Raster varied = ToRaster(*filter->GetOutput());
  if (!module.Get("segmentation").empty())
  {
    filter->SetInput(ToItkLabels<ImageType>(ResampleLabels(ReadLabels(module.Get("segmentation")), volume.grid)));
    filter->MoveLabelsOn();
    filter->Update();
    WriteLabels(ToLabelImage(*filter->GetOutput()), module.Get("variedSegmentation"));
  }
  WriteImage(varied, module.Get("output"));
}
} // namespace

void
Run(Module & module)
{
  module.Require("output", "Varied volume");
  if (!module.Get("segmentation").empty() || !module.Get("variedSegmentation").empty())
  {
    module.Require("segmentation", "Segmentation");
    module.Require("variedSegmentation", "Varied segmentation");
  }
  const auto   model = module.LoadModel();
  const Raster volume = ReadImage(module.Require("volume", "Volume"));
  (volume.grid.dimension == 2 ? Vary<2> : Vary<3>)(module, *model, volume);
}
} // namespace itk::lot::slicer
