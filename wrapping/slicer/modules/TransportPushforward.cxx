#include "SlicerModule.h"

#include "base/OptionKinds.h"
#include "io/images/ImageFile.h"

#include "itkPushforwardImageFilter.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("output", "Moved volume");
  double            time = 1;
  NumberOption("time", "", time, -100.0, 100.0).set(module.Get("time").empty() ? "1" : module.Get("time"));

  const auto filter = PushforwardImageFilter<Image<float, 3>>::New();
  filter->SetInput(ToVolume(ReadImage(module.Require("volume", "Volume"))));
  filter->SetDisplacementField(ReadTransportField<FieldImage<3>>(module.Require("transform", "Transform")));
  filter->SetTime(time);
  Update(*filter, "Moving");
  WriteImage(ToRaster(*filter->GetOutput()), output);
}
} // namespace itk::lot::slicer
