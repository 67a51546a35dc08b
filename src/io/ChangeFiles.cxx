#include "io/ChangeFiles.h"

#include "grid/Geometry.h"
#include "io/JsonSummaries.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"

namespace itk::lot
{
std::string
TabulateLesions(const Change & change)
{
  CsvWriter table({ "lesion",
                    "status",
                    "total_before",
                    "total_after",
                    "ratio",
                    "peak_before",
                    "peak_after",
                    "volume_before",
                    "volume_after",
                    "shift",
                    "shift_x",
                    "shift_y",
                    "shift_z",
                    "x",
                    "y",
                    "z",
                    "background_before",
                    "background_after",
                    "reach",
                    "unit",
                    "space" });
  for (const LesionChange & lesion : change.lesions)
  {
    const LesionMeasures & before = lesion.before;
    const LesionMeasures & after = lesion.after;
    const Triple           from = ToRas(before.centroid);
    const Triple           to = ToRas(after.centroid);
    const Triple &         place = lesion.status == LesionStatus::New ? to : from;
    table.Add(lesion.label, std::numeric_limits<double>::digits10)
      .Add(NameStatus(lesion.status))
      .Add(std::vector{ before.total, after.total, lesion.ratio, before.peak, after.peak, before.volume, after.volume })
      .Add(std::vector{ lesion.shift, to[0] - from[0], to[1] - from[1], to[2] - from[2], place[0], place[1], place[2] })
      .Add(std::vector{ before.background, after.background, lesion.reach })
      .Add(change.unit)
      .Add("RAS mm")
      .EndRow();
  }
  return table.GetText();
}

void
WriteChangeFiles(const Change & change, const Path & folder)
{
  const std::string ending = DefaultEnding(change.growth.grid);
  WriteImage(change.growth, folder / ("growth_percent" + ending));
  WriteField(change.displacement, folder / "displacement.nrrd");
  WriteImage(change.newUptake, folder / ("new_uptake" + ending));
  WriteImage(change.mapped[0], folder / ("mapped_before" + ending));
  WriteImage(change.mapped[1], folder / ("mapped_after" + ending));
  WriteLabels(change.labels, folder / ("lesions" + ending));
  WriteText(folder / "lesions.csv", TabulateLesions(change));
  WriteText(folder / "change.json", ToJsonText(change));
}
} // namespace itk::lot
