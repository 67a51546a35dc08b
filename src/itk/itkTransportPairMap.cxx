#include "itkTransportPairMap.h"

#include "base/Error.h"
#include "io/JsonSummaries.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"
#include "itk/Parts.h"
#include "prepare/Preparation.h"

#include "itkOptimalTransportMapFilter.h"
#include "itkPushforwardImageFilter.h"

#include <chrono>
#include <variant>

namespace itk
{
namespace
{
template <unsigned int VDimension>
using MapFilter = OptimalTransportMapFilter<Image<float, VDimension>>;
using AnyMapFilter = std::variant<MapFilter<2>::Pointer, MapFilter<3>::Pointer>;

template <unsigned int VDimension>
AnyMapFilter
MakeFilter(const TransportCohort & pair)
{
  auto filter = MapFilter<VDimension>::New();
  filter->SetTemplateImage(pair.LoadImage<Image<float, VDimension>>(0));
  filter->SetTargetImage(pair.LoadImage<Image<float, VDimension>>(1));
  return filter;
}

/** Returns a new image on the same voxels, so that neither a caller nor a filter that releases its inputs can take them
 * from the first. */
template <typename TImage>
typename TImage::Pointer
ShareVoxels(const TImage * image)
{
  auto shared = TImage::New();
  shared->Graft(image);
  return shared;
}

template <unsigned int VDimension>
auto
ShareField(const AnyMapFilter & any)
{
  const auto * filter = std::get_if<typename MapFilter<VDimension>::Pointer>(&any);
  if (filter == nullptr)
  {
    lot::Fail("the pair is not ", VDimension, "D");
  }
  return ShareVoxels((*filter)->GetOutput());
}

template <typename TMap>
lot::Raster
PushTemplate(const ProcessObject & owner, TMap & map, double time)
{
  const auto push = PushforwardImageFilter<typename TMap::ImageType>::New();
  push->SetInput(ShareVoxels(map.GetTemplateImage()));
  push->SetDisplacementField(ShareVoxels(map.GetOutput()));
  if (map.GetSummary().reach != lot::NoReach)
  {
    push->SetGrowthImage(ShareVoxels(map.GetGrowthOutput()));
    push->SetNewMassImage(ShareVoxels(map.GetNewMassOutput()));
  }
  push->SetTime(time);
  lot::CopyThreads(owner, *push);
  push->Update();
  return lot::ToRaster(*push->GetOutput());
}

/** Scans that lie far apart have a valid map, in which one vanishes and the other appears, but it is rarely meant. */
template <typename TMap>
void
NoteNewMass(TMap & map, lot::Notes & notes)
{
  if (map.GetSummary().reach == lot::NoReach)
  {
    return;
  }
  const lot::Raster added = lot::ToRaster(*map.GetNewMassOutput());
  if (std::none_of(added.values.begin(), added.values.end(), [](float value) { return value > 0; }))
  {
    return;
  }
  const double whole =
    lot::ToDensity(lot::ToRaster(*map.GetTemplateImage())).total * (map.GetUseTotal() ? map.GetTotalRatio() : 1);
  if (const double share = lot::ToDensity(added).total / whole; share > 0.5)
  {
    notes.push_back(lot::Text(lot::Percent(share),
                              " of the target lies out of the template's reach, so it counts as new. "
                              "If the scans are not in one space, use --align."));
  }
}
} // namespace

struct TransportPairMap::Run
{
  AnyMapFilter filter;
  unsigned int dimension{};
  lot::Notes   notes;
  bool         comparesTotals{};
  bool         usesTotals{};
  double       seconds{};
};

TransportPairMap::TransportPairMap()
{
  this->AddRequiredInputName("Cohort", 0);
}

TransportPairMap::~TransportPairMap() = default;

void
TransportPairMap::GenerateData()
{
  m_Run.reset();
  lot::Validate(m_Options);
  const TransportCohort * scans = this->GetCohort();
  const auto              defaults = TransportScanPreparation::New();
  auto pair = (this->GetPreparation() != nullptr ? this->GetPreparation() : defaults.GetPointer())->PreparePair(scans);

  auto                   run = std::make_unique<Run>();
  const lot::ImageHeader from = pair->GetScans()[0].image->GetHeader({});
  const lot::ImageHeader to = pair->GetScans()[1].image->GetHeader({});
  run->dimension = from.grid.dimension;
  run->notes = pair->GetNotes();
  const lot::PreparationSetup setup = TransportScanPreparation::GetSetup(this->GetPreparation());
  run->usesTotals = setup.options.KeepsTotals() || setup.referenceRegion;
  run->comparesTotals = from.unit.empty() || to.unit.empty() || from.unit == to.unit;
  if (!run->comparesTotals)
  {
    run->notes.push_back(lot::Text("The template's unit is ",
                                   from.unit,
                                   " and the target's is ",
                                   to.unit,
                                   ", so there is no ratio of totals, and a geodesic keeps the template's total. "
                                   "To compare totals, convert one scan, or use --reference-region."));
  }
  run->filter = run->dimension == 2 ? MakeFilter<2>(*pair) : MakeFilter<3>(*pair);
  pair = nullptr; // The filter has copies.

  const auto start = std::chrono::steady_clock::now();
  std::visit(
    [&](const auto & filter) {
      const auto templateImage = ShareVoxels(filter->GetTemplateImage());
      filter->SetOptions(m_Options);
      filter->SetUseTotal(run->usesTotals);
      lot::Concerning(lot::Text("from ", scans->GetName(0), " to ", scans->GetName(1)),
                      [&] { lot::UpdateAsPartOf(*this, *filter); });
      // Under ITK's global release flag the filter has emptied its inputs, and a geodesic needs the template.
      if (filter->GetTemplateImage()->GetDataReleased())
      {
        filter->SetTemplateImage(templateImage);
      }
    },
    run->filter);
  run->seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  std::visit([&](const auto & filter) { NoteNewMass(*filter, run->notes); }, run->filter);
  m_Run = std::move(run);
}

const TransportPairMap::Run &
TransportPairMap::GetRun() const
{
  if (!m_Run)
  {
    lot::Fail("there is no map yet; call Update() first");
  }
  return *m_Run;
}

unsigned int
TransportPairMap::GetImageDimension() const
{
  return this->GetRun().dimension;
}

lot::FieldImage<2>::Pointer
TransportPairMap::GetField2D() const
{
  return ShareField<2>(this->GetRun().filter);
}

lot::FieldImage<3>::Pointer
TransportPairMap::GetField3D() const
{
  return ShareField<3>(this->GetRun().filter);
}

void
TransportPairMap::WriteField(const std::string & path) const
{
  std::visit([&](const auto & filter) { WriteTransportField(filter->GetOutput(), path); }, this->GetRun().filter);
}

TransportCohort::Pointer
TransportPairMap::GetGrowthImages() const
{
  auto images = TransportCohort::New();
  std::visit(
    [&](const auto & filter) {
      images->AddScans({ { "growth", lot::HoldImage(lot::ToRaster(*filter->GetGrowthOutput())) },
                         { "new mass", lot::HoldImage(lot::ToRaster(*filter->GetNewMassOutput())) } });
    },
    this->GetRun().filter);
  return images;
}

const lot::MapSummary &
TransportPairMap::GetSummary() const
{
  return *std::visit([](const auto & filter) { return &filter->GetSummary(); }, this->GetRun().filter);
}

double
TransportPairMap::GetDistance() const
{
  return std::sqrt(this->GetSummary().squaredDistance);
}

double
TransportPairMap::GetTotalRatio() const
{
  if (!this->GetRun().comparesTotals)
  {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::visit([](const auto & filter) { return filter->GetTotalRatio(); }, m_Run->filter);
}

double
TransportPairMap::GetSolveSeconds() const
{
  return this->GetRun().seconds;
}

double
TransportPairMap::ComputeRoundTripError() const
{
  return std::visit([](const auto & filter) { return filter->ComputeRoundTripError(); }, this->GetRun().filter);
}

std::vector<std::string>
TransportPairMap::GetNotes() const
{
  return this->GetRun().notes;
}

std::string
TransportPairMap::ComputeJsonSummary() const
{
  const auto solver =
    std::visit([](const auto & filter) { return filter->GetOptions().solver; }, this->GetRun().filter);
  return lot::ToJsonText(lot::PairSummary{ this->GetSummary(),
                                           solver,
                                           this->GetTotalRatio(),
                                           this->ComputeRoundTripError(),
                                           this->GetSolveSeconds(),
                                           this->GetNotes() });
}

TransportCohort::Pointer
TransportPairMap::ComputeGeodesic(const std::vector<double> & times) const
{
  const bool   growthHoldsRatio = this->GetRun().usesTotals && this->GetSummary().reach != lot::NoReach;
  const double ratio = m_Run->comparesTotals && !growthHoldsRatio ? this->GetTotalRatio() : 1;
  auto         images = TransportCohort::New();
  for (const double time : times)
  {
    lot::Raster image =
      std::visit([&](const auto & filter) { return PushTemplate(*this, *filter, time); }, m_Run->filter);
    const auto scale = static_cast<float>(std::pow(ratio, time));
    for (float & value : image.values)
    {
      value *= scale;
    }
    images->AddScans({ { lot::Text("time ", time), lot::HoldImage(std::move(image)) } });
  }
  return images;
}

std::vector<double>
TransportPairMap::ListGeodesicTimes(unsigned int steps)
{
  if (steps < 2)
  {
    lot::Fail("a geodesic needs at least 2 steps, since both ends count, not ", steps);
  }
  std::vector<double> times;
  for (unsigned int step = 0; step < steps; ++step)
  {
    times.push_back(step / (steps - 1.0));
  }
  return times;
}

void
TransportPairMap::WriteGeodesic(const std::string & folder, unsigned int steps) const
{
  const std::vector<double> times = ListGeodesicTimes(steps);
  lot::WriteFolderWhole(folder, [&](const lot::Path & staged) {
    lot::CsvWriter table({ "path", "time", "synthetic" });
    for (unsigned int step = 0; step < steps; ++step)
    {
      const double      time = times[step];
      const lot::Raster image = this->ComputeGeodesic({ time })->LoadRaster(0);
      const std::string name = "step-" + lot::Numbered(step, steps) + lot::DefaultEnding(image.grid);
      lot::WriteImage(image, staged / name);
      table.Add(name).Add(time).Add("yes").EndRow();
    }
    lot::WriteText(staged / "cohort.csv", table.GetText());
  });
}

void
TransportPairMap::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
}
} // namespace itk
