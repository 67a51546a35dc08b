#include "SlicerModule.h"

#include "itkTransportDeviation.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const auto model = module.LoadModel();
  const auto deviation = TransportDeviation::New();
  deviation->SetModel(model);
  deviation->SetInput(module.LoadScan(*model));
  deviation->SetAtlasFileName(module.Get("atlas"));
  deviation->SetUnderlayFileName(module.Get("underlay"));
  module.SetOptions(*deviation, { "controls" });
  Update(*deviation, "Comparing");

  const DeviationImages images = deviation->GetRasters();
  for (const auto & [flag, image] : { std::pair("zMap", &images.z), std::pair("percentChange", &images.percentChange) })
  {
    if (!module.Get(flag).empty())
    {
      WriteImage(*image, module.Get(flag));
    }
  }
  if (!module.Get("clusters").empty())
  {
    WriteText(module.Get("clusters"), deviation->GetClusterTable());
  }
  if (!module.Get("report").empty())
  {
    WriteText(module.Get("report"), deviation->ComputeReport());
  }
  module.Return("pValue", Text(deviation->GetPValue()));
  module.Return("threshold", Text(deviation->GetThreshold()));
  module.Return("summary", deviation->GetSummary() + ' ' + JoinTexts(deviation->GetNotes(), " "));
  module.Return("warnings", JoinTexts(deviation->GetFlags(), "; "));
}
} // namespace itk::lot::slicer
