#include "SlicerModule.h"

#include "itkTransportPairMap.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("transform", "Transform");
  const auto        scans = TransportCohort::New();
  scans->AddFile(module.Require("baseline", "From"));
  scans->AddFile(module.Require("followUp", "To"));

  const auto map = TransportPairMap::New();
  map->SetCohort(scans);
  map->SetPreparation(module.MakePreparation());
  module.SetOptions(*map, { "solver", "blur" });
  Update(*map, "Mapping");
  RequireVolume(map->GetImageDimension());
  map->WriteField(output);
  module.Return("distance", Text(map->GetDistance()));
  module.Return("totalRatio", Text(map->GetTotalRatio()));
  module.Return("roundTrip", Text(map->ComputeRoundTripError()));
  module.Return("notes", JoinTexts(map->GetNotes(), " "));
}
} // namespace itk::lot::slicer
