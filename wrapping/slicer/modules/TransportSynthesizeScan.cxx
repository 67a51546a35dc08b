#include "SlicerModule.h"

#include <algorithm>

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("output", "Synthetic volume");
  SampleOptions     options;
  for (const Option & option : Declare(options))
  {
    if (!option.isList && !module.Get(option.name).empty())
    {
      option.set(module.Get(option.name));
    }
  }
  for (const auto & [column, value] : module.GetCells("given", "Given"))
  {
    options.given.push_back(Text(column, '=', value));
  }
  const auto   model = module.LoadModel();
  const Code   code = model->Draw(0, module.Get("label"), options);
  const Sample sample = model->DecodeImage(code);
  WriteImage(sample.image, output);

  std::vector<std::string> values = model->GetConditionColumns();
  std::transform(
    values.begin(), values.end(), code.cells.begin(), values.begin(), [](const auto & column, const auto & cell) {
      return Text(column, '=', cell);
    });
  module.Return("drawn", sample.label);
  module.Return("values", JoinTexts(values, ", "));
}
} // namespace itk::lot::slicer
