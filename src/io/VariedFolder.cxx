#include "io/VariedFolder.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Spelling.h"
#include "grid/Resample.h"
#include "grid/Warp.h"
#include "io/FileNames.h"
#include "io/ScanFileNames.h"
#include "io/output/StagedOutput.h"
#include "io/tables/CohortReader.h"
#include "io/tables/DerivedCohort.h"
#include "model/Sampling.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
std::vector<std::string>
ListSegmentationColumns(const Cohort & cohort, const std::vector<std::string> & named)
{
  std::vector<std::string> columns;
  const auto               add = [&](const std::string & column) {
    if (std::ranges::none_of(columns, [&](const std::string & other) { return Canonical(other) == Canonical(column); }))
    {
      columns.push_back(column);
    }
  };
  if (std::ranges::any_of(cohort, [](const Scan & scan) { return scan.mask != nullptr; }))
  {
    add("mask");
  }
  if (HasColumn(cohort, "segmentation"))
  {
    add("segmentation");
  }
  for (const std::string & column : named)
  {
    // This refuses a misspelt name.
    ReadColumn(cohort, column);
    add(column);
  }
  return columns;
}

struct SegmentedScan
{
  Raster image;
  /** Those that it has are on its own grid, by the numbers of their columns. */
  std::map<std::size_t, std::vector<double>> segmentations;
};

SegmentedScan
LoadSegmented(const Scan & scan, const std::vector<std::string> & columns, const ReadOptions & read)
{
  if (!scan.problem.empty())
  {
    Fail(scan.problem);
  }
  SegmentedScan loaded{ scan.image->Load(read), {} };
  for (std::size_t column = 0; column < columns.size(); ++column)
  {
    LabelImage labels;
    if (const std::string cell = ReadCell(scan, columns[column]);
        columns[column] == "mask" && scan.mask && scan.mask->GetPath().empty())
    {
      const Raster mask = scan.mask->Load({});
      labels = { mask.grid, { mask.values.begin(), mask.values.end() } };
    }
    else if (!cell.empty())
    {
      labels = ReadLabels(LocateCell(scan, cell));
    }
    else
    {
      continue;
    }
    if (labels.grid.dimension != loaded.image.grid.dimension)
    {
      Fail("its ",
           columns[column],
           " is ",
           labels.grid.dimension,
           "D, but the scan is ",
           loaded.image.grid.dimension,
           "D");
    }
    loaded.segmentations[column] = ResampleLabels(labels, loaded.image.grid, {}).values;
  }
  return loaded;
}
} // namespace

void
WriteVariedScans(const Cohort &                   cohort,
                 const std::vector<std::string> & columns,
                 const VariationRecipe &          recipe,
                 const Path &                     folder,
                 const Execution &                execution)
{
  const std::vector<std::string> names = NameScanFiles(cohort);
  const std::vector<std::string> carried = ListSegmentationColumns(cohort, recipe.segmentations);
  const std::vector<std::string> empty(cohort.size() * recipe.count);
  DerivedCohort                  derived{ empty, {}, { "series", "transform", "field", "growth", "new" } };
  for (const std::string & column : carried)
  {
    derived.added.push_back({ column, empty });
  }

  // A scan is read once for a batch of its variations, and there are batches enough for the threads.
  constexpr std::size_t batchSize = 16;
  const std::size_t     batches = (recipe.count + batchSize - 1) / batchSize;
  execution.ForEachItem(cohort.size() * batches, [&](std::size_t item, const Execution & threads) {
    const std::size_t row = item / batches;
    const std::size_t first = item % batches * batchSize;
    Concerning(cohort[row].Where(), [&] {
      const SegmentedScan scan = LoadSegmented(cohort[row], carried, recipe.model.preparation.options.read);
      const Grid &        grid = scan.image.grid;
      for (std::size_t number = first; number < std::min(first + batchSize, recipe.count); ++number)
      {
        const std::size_t place = row * recipe.count + number;
        const Variation   variation = DrawVariation(recipe.model, recipe.options, grid, place, threads);
        const std::string name =
          names[row] + "_vary-" + Numbered(number, recipe.count) + ChooseEnding(recipe.format, grid);
        derived.paths[place] = name;
        WriteImage({ grid, variation.Apply(scan.image.values.data(), threads) }, folder / name);
        for (const auto & [column, labels] : scan.segmentations)
        {
          std::string & path = derived.added[column].cells[place];
          path = Text("segmentations/", column + 1, '/') + name;
          WriteLabels({ grid, WarpLabels(labels, variation.field, threads) }, folder / path);
        }
      }
    });
  });
  derived.added.push_back({ "synthetic", std::vector<std::string>(empty.size(), "yes") });
  WriteText(folder / "cohort.csv", FormatDerivedCohort(cohort, columns, derived));
}
} // namespace itk::lot
