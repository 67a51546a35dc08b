#include "report/ChangePage.h"

#include "base/Text.h"
#include "grid/Geometry.h"
#include "io/ChangeFiles.h"
#include "report/Panels.h"
#include "report/Svg.h"
#include "study/change/Patch.h"

#include <algorithm>
#include <map>

namespace itk::lot
{
namespace
{
constexpr std::size_t MostDetailed = 12;
/** The colours of growth end at this many percent either way. */
constexpr float FullGrowth = 100;

std::string
Describe(const LesionChange & lesion)
{
  const std::string name = "Lesion " + Text(std::llround(lesion.label));
  if (lesion.status != LesionStatus::Persistent)
  {
    return Text(name, " is ", NameStatus(lesion.status), '.');
  }
  if (std::isnan(lesion.ratio) || std::isnan(lesion.shift))
  {
    return name + " does not rise above the background in both scans.";
  }
  return Text(name,
              " has ",
              WithDecimals(lesion.ratio, 2),
              " times its total, and moved ",
              WithDecimals(lesion.shift, 1),
              " mm.");
}

/** The window may be the whole grid. */
Figure
DrawGrowth(const Change &      change,
           const Window &      window,
           const Triple &      centre,
           const std::string & name,
           const std::string & caption)
{
  constexpr float faintShare = 0.15F;
  const Raster    before = window.Crop(change.scans[0]);
  const Raster    after = window.Crop(change.scans[1]);
  const Raster    newUptake = window.Crop(change.newUptake);
  const Raster    mapped = window.Crop(change.mapped[0]);
  Raster          growth = window.Crop(change.growth);

  const auto  peak = [](const Raster & image) { return *std::ranges::max_element(image.values); };
  const float faint = faintShare * peak(mapped);
  for (std::size_t voxel = 0; voxel < growth.values.size(); ++voxel)
  {
    // An overlay of exactly zero is not drawn, but no change should show as white.
    const float shown = std::min(growth.values[voxel], FullGrowth) + std::numeric_limits<float>::min();
    growth.values[voxel] = mapped.values[voxel] > faint ? shown : 0;
  }
  std::vector<Panel> panels{ { "before", before }, { "after", after } };
  if (peak(mapped) > 0)
  {
    panels.push_back({ "growth", before, {}, growth.values });
  }
  if (peak(newUptake) > faintShare * peak(window.Crop(change.mapped[1])))
  {
    panels.push_back({ "new uptake", newUptake });
  }
  return DrawPanels(
    name, caption, panels, { peak(mapped) > 0 ? "growth, %" : change.unit, centre, false, FullGrowth, caption });
}

Section
ListLesions(const Change & change)
{
  const bool   isVolume = change.growth.grid.dimension == 3;
  TextTable    table{ { "Lesion",
                        "Status",
                        "Total",
                        "Ratio",
                        "Peak",
                        isVolume ? "Volume, ml" : "Area, mm²",
                        "Shift, mm",
                        "Centroid, RAS mm" } };
  const double scale = isVolume ? 1e-3 : 1;
  for (const LesionChange & lesion : change.lesions)
  {
    const auto both = [&](double LesionMeasures::* measure, double factor) {
      // What is left of an absent lesion is noise, which the file still gives.
      const auto show = [&](const LesionMeasures & measures, LesionStatus absence) {
        return lesion.status == absence ? "none" : Rounded(measures.*measure * factor);
      };
      return show(lesion.before, LesionStatus::New) + " → " + show(lesion.after, LesionStatus::Gone);
    };
    const Triple place = ToRas((lesion.status == LesionStatus::New ? lesion.after : lesion.before).centroid);
    table.push_back({ Text(std::llround(lesion.label)),
                      NameStatus(lesion.status),
                      both(&LesionMeasures::total, scale),
                      WithDecimals(lesion.ratio, 2),
                      both(&LesionMeasures::peak, 1),
                      both(&LesionMeasures::volume, scale),
                      WithDecimals(lesion.shift, 1),
                      WithDecimals(place[0], 1) + ", " + WithDecimals(place[1], 1) +
                        (isVolume ? ", " + WithDecimals(place[2], 1) : "") });
  }
  return { "Lesions",
           { Text("Peaks are in ",
                  change.unit,
                  ", and totals in that times ",
                  isVolume ? "ml" : "mm²",
                  change.subtractsBackground ? ", both above the background. " : ", with the background. ",
                  "A lesion's volume is where it reaches 40% of its peak, and its shift is between centroids. Uptake "
                  "alone cannot tell a lesion from the bladder or the heart, so check each against the pictures.") },
           { table },
           { DrawProjections(change) } };
}

Section
ShowGrowth(const Change & change)
{
  constexpr std::size_t margin = 4;
  const Grid &          grid = change.growth.grid;
  Section section{ "Growth",
                   { "Growth is drawn where the uptake was before: gain in red, up to 100% or more, and loss in blue. "
                     "Both scans share one grey scale." } };
  if (change.mapsWholeScans)
  {
    const Triple last = ToPoint(ToIndex(grid.size, CountVoxels(grid.size) - 1));
    section.figures.push_back(DrawGrowth(change,
                                         Window(grid, { 0, CountVoxels(grid.size) - 1 }, 0),
                                         IndexToWorld(grid)({ last[0] / 2, last[1] / 2, last[2] / 2 }),
                                         "growth",
                                         "The whole scans."));
  }
  std::map<double, VoxelList> extents;
  for (std::size_t voxel = 0; voxel < change.labels.values.size(); ++voxel)
  {
    if (change.labels.values[voxel] > 0)
    {
      extents[change.labels.values[voxel]].push_back(voxel);
    }
  }
  for (std::size_t index = 0; index < std::min(change.lesions.size(), MostDetailed); ++index)
  {
    const LesionChange & lesion = change.lesions[index];
    const Triple &       centre = (lesion.status == LesionStatus::New ? lesion.after : lesion.before).centroid;
    if (!std::isnan(centre[0]) && extents.contains(lesion.label))
    {
      section.figures.push_back(DrawGrowth(change,
                                           Window(grid, extents[lesion.label], margin),
                                           centre,
                                           "lesion-" + Text(std::llround(lesion.label)),
                                           Describe(lesion)));
    }
  }
  if (change.lesions.size() > MostDetailed)
  {
    section.paragraphs.push_back(Text("Only the first ", MostDetailed, " lesions are shown."));
  }
  return section;
}
} // namespace

std::vector<std::string>
Summarise(const Change & change)
{
  std::vector<std::string> lines;
  const auto               count = [&](LesionStatus status) {
    return std::count_if(change.lesions.begin(), change.lesions.end(), [status](const LesionChange & lesion) {
      return lesion.status == status;
    });
  };
  if (change.lesions.empty())
  {
    lines.emplace_back(Text("No lesion stands out from the background, so the whole scans are mapped. For a faint one "
                            "lower --contrast, and for a very large one raise --largest."));
  }
  else
  {
    lines.push_back(Text("Lesions: ",
                         count(LesionStatus::Persistent),
                         " persistent, ",
                         count(LesionStatus::New),
                         " new and ",
                         count(LesionStatus::Gone),
                         " gone."));
  }
  for (std::size_t index = 0; index < std::min(change.lesions.size(), MostDetailed); ++index)
  {
    lines.push_back(Describe(change.lesions[index]));
  }
  lines.push_back(Text("The whole scan has ",
                       WithDecimals(change.totalRatio, 2),
                       " times its total. The map's round trip is ",
                       WithDecimals(change.roundTrip, 3),
                       ", where 0 is perfect."));
  return lines;
}

Report
ReportChange(const Change & change)
{
  Report report{ "Change", { { "Summary", Summarise(change) } } };
  if (!change.lesions.empty())
  {
    report.sections.push_back(ListLesions(change));
  }
  report.sections.push_back(ShowGrowth(change));
  return report;
}
} // namespace itk::lot
