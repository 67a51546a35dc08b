#include "study/change/Change.h"

#include "base/OptionKinds.h"
#include "grid/Pushforward.h"
#include "prepare/PairPreparation.h"
#include "study/change/ChangeMap.h"

#include <set>

namespace itk::lot
{
namespace
{
/** Counts depend on the scanner and on the length of the scan, so they are not among these. */
bool
IsCalibrated(const std::string & unit)
{
  static const std::set<std::string> calibrated{ "BQML",   "GML",    "CM2ML",   "MGMINML", "UMOLMINML",
                                                 "UMOLML", "MLMING", "MLMINML", "MLG",     "MLML" };
  return calibrated.contains(unit);
}

/** Returns the name of the unit in which the scans are compared, and throws if they have none in common. */
std::string
ChooseUnit(const Cohort & pair, const ChangeOptions & options, const PreparationSetup & setup, Notes & notes)
{
  if (options.relative)
  {
    if (setup.options.KeepsTotals() || setup.referenceRegion)
    {
      Fail("--relative discards the totals, so it cannot go with --suv, --use-total or --reference-region; "
           "choose one");
    }
    notes.emplace_back("The second scan is scaled to the first one's total, so a gain in one place shows as a loss "
                       "everywhere else.");
    return "the first scan's unit";
  }
  if (setup.referenceRegion)
  {
    return "SUVR";
  }
  std::array<std::string, 2> units;
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    units[scan] = Concerning(pair[scan].Where(), [&] { return pair[scan].image->GetHeader(setup.options.read).unit; });
  }
  const auto describe = [&](std::size_t scan) {
    return pair[scan].Where() + (units[scan].empty() ? " declares no unit" : " is in " + units[scan]);
  };
  if (!units[0].empty() && !units[1].empty() && units[0] != units[1])
  {
    Fail(describe(0),
         ", but ",
         describe(1),
         ", so their uptake cannot be compared; convert one, or use --reference-region or --relative");
  }
  if (!setup.options.useTotal && !(IsCalibrated(units[0]) && IsCalibrated(units[1])))
  {
    Fail(describe(0),
         " and ",
         describe(1),
         ", so they are not known to share a calibrated unit; add --use-total if they do, as SUVs do, "
         "--reference-region to compare SUVR, or --relative to compare shares of each scan's total");
  }
  const std::string unit = units[0].empty() ? units[1] : units[0];
  if (unit == "BQML")
  {
    notes.emplace_back(
      "The scans are in Bq/ml, so a difference in the injected dose shows as a change in every lesion.");
  }
  return unit.empty() ? "the scans' unit" : unit;
}
} // namespace

std::vector<Option>
Declare(ChangeOptions & options)
{
  return Join(
    {
      FlagOption("relative", "Scale the second scan to the first one's total", options.relative),
      FlagOption("keep-background", "Subtract no background, and map the whole scans", options.keepBackground),
      NumberOption("contrast", "The least ratio of a lesion's peak to the uptake round it", options.contrast, 1.1, 1e3),
      NumberOrWordOption("largest",
                         "Uptake that fills more than a ball of this diameter is background",
                         options.largest,
                         1e-6,
                         1e6,
                         "auto"),
    },
    Declare(options.map));
}

std::string
NameStatus(LesionStatus status)
{
  return std::array{ "persistent", "new", "gone" }.at(static_cast<std::size_t>(status));
}

Change
MeasureChange(const Cohort &           pair,
              const ChangeOptions &    options,
              const PreparationSetup & setup,
              const LabelImage *       regions,
              const Execution &        execution)
{
  Validate(options);
  if (pair.size() != 2)
  {
    Fail("a change is between two scans, not ", pair.size());
  }
  Change change;
  change.unit = ChooseUnit(pair, options, setup, change.notes);
  change.scans = PreparePair(pair, setup, change.notes, execution.Stage(0, 0.3));
  Density before = ToDensity(std::move(change.scans[0]));
  Density after = ToDensity(std::move(change.scans[1]));
  if (!IsSameGrid(before.grid, after.grid))
  {
    after = Concerning(Text(pair[1].Where(), ", within the field of view of ", pair[0].Where()),
                       [&] { return ToDensity(ToImage(RegridInside(after, before.grid, {}, execution))); });
  }
  after.grid = before.grid;
  if (options.relative)
  {
    after.total = before.total;
  }
  change.totalRatio = after.total / before.total;
  change.scans = { ToImage(std::move(before)), ToImage(std::move(after)) };

  std::vector<Lesion> lesions = MeasureLesions(change, options, regions, execution.Stage(0.3, 0.6));
  change.subtractsBackground = !options.keepBackground;
  change.mapsWholeScans = options.keepBackground || lesions.empty();
  MapChange(change, lesions, options.map, execution.Stage(0.6, 1));
  for (const Lesion & lesion : lesions)
  {
    change.lesions.push_back(lesion.change);
  }
  return change;
}
} // namespace itk::lot
