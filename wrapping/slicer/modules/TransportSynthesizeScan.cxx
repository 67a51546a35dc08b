#include "SlicerModule.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("output", "Synthetic volume");
  SampleOptions     options;
  for (const Option & option : Declare(options))
  {
    option.set(module.Get(option.name).empty() ? option.get() : module.Get(option.name));
  }
  const auto   model = module.LoadModel();
  const Sample sample = model->DecodeImage(model->Draw(0, module.Get("label"), options));
  WriteImage(sample.image, output);
  module.Return("drawn", sample.label);
}
} // namespace itk::lot::slicer
