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
  const auto preparation = module.MakePreparation();
  preparation->SetUseTotal(module.Get("useTotal") == "yes");
  map->SetPreparation(preparation);
  module.SetOptions(*map, { "solver", "blur", "reach" });
  Update(*map, "Mapping");
  RequireVolume(map->GetImageDimension());
  map->WriteField(output);
  for (const auto & [row, flag] : { std::pair(0U, "growth"), std::pair(1U, "newMass") })
  {
    if (!module.Get(flag).empty())
    {
      WriteImage(map->GetGrowthImages()->LoadRaster(row), module.Get(flag));
    }
  }
  module.Return("distance", Text(map->GetDistance()));
  module.Return("totalRatio", Text(map->GetTotalRatio()));
  module.Return("roundTrip", Text(map->ComputeRoundTripError()));
  module.Return("notes", JoinTexts(map->GetNotes(), " "));
}
} // namespace itk::lot::slicer
