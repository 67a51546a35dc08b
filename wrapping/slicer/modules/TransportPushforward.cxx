#include "SlicerModule.h"

#include "itkPushforwardImageFilter.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("output", "Moved volume");
  double            time = 1;
  NumberOption("time", "", time, -100.0, 100.0).set(module.Get("time").empty() ? "1" : module.Get("time"));

  const Raster volume = ReadImage(module.Require("volume", "Volume"));
  RequireVolume(volume.grid.dimension);
  const auto filter = PushforwardImageFilter<Image<float, 3>>::New();
  filter->SetInput(ToItkImage<Image<float, 3>>(volume));
  filter->SetDisplacementField(ReadTransportField<FieldImage<3>>(module.Require("transform", "Transform")));
  const auto readIfGiven = [&](const std::string & flag) {
    return module.Get(flag).empty() ? nullptr : ToItkImage<Image<float, 3>>(ReadImage(module.Get(flag)));
  };
  filter->SetGrowthImage(readIfGiven("growth"));
  filter->SetNewMassImage(readIfGiven("newMass"));
  filter->SetTime(time);
  Update(*filter, "Moving");
  WriteImage(ToRaster(*filter->GetOutput()), output);
}
} // namespace itk::lot::slicer
