#include "io/PreparedFolder.h"

#include "base/Error.h"
#include "io/ScanFileNames.h"
#include "io/TransformFile.h"
#include "io/images/ImageFile.h"
#include "prepare/PreparationFit.h"

namespace itk::lot
{
namespace
{
Raster
PrepareRow(const Cohort &                     cohort,
           std::size_t                        row,
           const FolderRecipe &               recipe,
           const std::optional<RegionMeter> & meter,
           PreparedRow &                      found,
           const Execution &                  execution)
{
  const Preparation & preparation = *recipe.preparation;
  const Scan &        scan = cohort[row];
  const auto          placement = recipe.placements.empty() ? std::nullopt : std::optional(recipe.placements[row]);
  const PreparedScan  prepared = Prepare(preparation, scan, execution, placement);
  found.placement = prepared.placement;
  found.flags = FlagPreparation(preparation, prepared, recipe.mean != nullptr ? *recipe.mean : prepared.density);
  found.negativeShare = prepared.negativeShare;
  found.outsideShare = prepared.outsideShare;
  Raster image = ToImage(prepared.density);
  if (meter)
  {
    found.regions = meter->Measure(scan, prepared, image, execution);
    found.unit = preparation.referenceRegion.empty() ? scan.image->GetHeader(preparation.options.read).unit : "SUVR";
  }
  return image;
}

ScanTransform
ToScanTransform(const Preparation & preparation, const Placement & placement)
{
  const bool isOwnSpace = preparation.Registers() && !preparation.target.isStandard;
  return { preparation.grid.dimension,
           Invert(placement.motion),
           isOwnSpace ? std::optional(preparation.grid) : std::nullopt };
}

void
NoteRows(const Cohort & cohort, const std::vector<PreparedRow> & rows, Notes & notes)
{
  std::vector<double> negativeShares;
  std::vector<double> outsideShares;
  std::size_t         flagged = 0;
  for (const PreparedRow & row : rows)
  {
    negativeShares.push_back(row.negativeShare);
    outsideShares.push_back(row.outsideShare);
    flagged += row.flags.empty() ? 0 : 1;
  }
  NoteLosses(cohort, negativeShares, outsideShares, notes);
  if (flagged > 0)
  {
    notes.push_back(Text("Do not trust the ", flagged, " that have a reason in the flag column."));
  }
}
} // namespace

std::vector<PreparedRow>
WritePreparedScans(const Cohort &                   cohort,
                   const std::vector<std::string> & columns,
                   const FolderRecipe &             recipe,
                   const Path &                     folder,
                   Notes &                          notes,
                   const Execution &                execution)
{
  std::optional<RegionMeter> meter;
  if (recipe.atlas != nullptr)
  {
    meter = Concerning("the atlas", [&] { return RegionMeter(*recipe.atlas, *recipe.preparation); });
  }
  const std::vector<std::string> names = NameScanFiles(cohort);
  std::vector<PreparedRow>       rows(cohort.size());
  execution.ForEachItem(cohort.size(), [&](std::size_t row, const Execution & threads) {
    const Raster image = Concerning(cohort[row].Where(), [&] {
      return recipe.preparation != nullptr ? PrepareRow(cohort, row, recipe, meter, rows[row], threads)
                                           : cohort[row].image->Load({});
    });
    rows[row].path = names[row] + DefaultEnding(image.grid);
    WriteImage(image, folder / rows[row].path);
    if (recipe.preparation != nullptr && recipe.preparation->options.align != Alignment::None)
    {
      rows[row].transform = "transforms/" + names[row] + ".tfm";
      WriteTransform(ToScanTransform(*recipe.preparation, rows[row].placement), folder / rows[row].transform);
    }
  });
  WriteText(folder / "cohort.csv", FormatPreparedCohort(cohort, columns, rows));
  NoteRows(cohort, rows, notes);
  if (recipe.atlas != nullptr)
  {
    WriteText(folder / "regions.csv", FormatRegionMeans(cohort, *recipe.atlas, rows));
    NotePartialRegions(*recipe.atlas, rows, notes);
  }
  return rows;
}
} // namespace itk::lot
