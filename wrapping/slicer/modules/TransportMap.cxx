#include "SlicerModule.h"

#include "base/Error.h"
#include "io/images/ImageFile.h"

#include "itkOptimalTransportMapFilter.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("transform", "Transform");
  const auto        scans = TransportCohort::New();
  scans->AddFile(module.Require("baseline", "From"));
  scans->AddFile(module.Require("followUp", "To"));
  const auto pair = module.MakePreparation()->PreparePair(scans);

  const auto filter = OptimalTransportMapFilter<Image<float, 3>>::New();
  filter->SetTemplateImage(ToVolume(pair->LoadRaster(0)));
  filter->SetTargetImage(ToVolume(pair->LoadRaster(1)));
  module.SetOptions(*filter, { "solver", "blur" });
  Update(*filter, "Mapping");
  WriteTransportField(filter->GetOutput(), output);
  module.Return("distance", Text(filter->GetDistance()));
  module.Return("totalRatio", Text(filter->GetTotalRatio()));
  module.Return("roundTrip", Text(filter->ComputeRoundTripError()));
  module.Return("notes", JoinTexts(pair->GetNotes(), " "));
}
} // namespace itk::lot::slicer
