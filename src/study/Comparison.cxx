#include "study/Comparison.h"

#include "base/Error.h"
#include "embed/ViewFit.h"
#include "prepare/StandardSpace.h"
#include "statistics/JointTest.h"
#include "study/ComparisonMethods.h"
#include "study/Direction.h"
#include "study/LocalTests.h"
#include "study/Regions.h"
#include "study/Scores.h"

#include <set>

namespace itk::lot
{
namespace
{
/** The direction, its five images and the results of the tests take about as much memory as this many vectors. */
constexpr std::size_t HeldVectors = 10;

void
CheckModel(const Design & design, const LinearModel & model, Notes & notes)
{
  constexpr std::size_t fewestUnits = 4;
  if (model.GetBlocks().count < fewestUnits || !model.IsEstimable())
  {
    Fail("the effect of ",
         design.column,
         " cannot be estimated: there are too few subjects, or the covariates determine it");
  }
  if (model.GetLayout() == Layout::WithinFewSubjects)
  {
    notes.emplace_back("There are too few subjects to say anything of others, so their scans are the units, and the "
                       "results hold for them alone.");
  }
  else if (model.GetLayout() == Layout::WithinSubjects)
  {
    notes.emplace_back("The variable differs mainly within subjects, so each is its own control.");
  }
  else if (model.GetLayout() == Layout::BetweenSubjects && design.predictors.subjects.count < design.cohort.size())
  {
    notes.emplace_back("Each subject's scans are averaged, so that it counts once.");
  }
}

Comparison
StartComparison(const Design & design, const Preparation & preparation)
{
  Comparison result;
  result.unit = preparation.referenceRegion.empty() ? "the scans' units" : "SUVR";
  if (!preparation.UsesTotals())
  {
    result.unit = SharesOfTotal;
  }
  result.variable = design.column;
  result.groups = design.groups;
  result.subjects = design.predictors.subjects.count;
  for (std::size_t group = 0; group < design.groups.size(); ++group)
  {
    const Rows subjects =
      Select(design.predictors.subjects.ofRow,
             FindPositiveEntries((design.variable.array() == static_cast<double>(group)).cast<double>()));
    result.groupScans.push_back(subjects.size());
    result.groupSubjects.push_back(std::set(subjects.begin(), subjects.end()).size());
  }
  return result;
}
} // namespace

Comparison
Compare(const Cohort &            cohort,
        const ComparisonOptions & options,
        const PreparationSetup &  setup,
        const Storage &           storage,
        const Atlas *             atlas,
        Notes                     notes,
        const Execution &         execution)
{
  Validate(options);
  const Design      design = MakeDesign(cohort, options, notes);
  const LinearModel model(design.predictors, design.predictors.ChooseLayout());
  CheckModel(design, model, notes);
  const FittedPreparation fitted = FitPreparation(design.cohort, setup, notes, execution.Stage(0, 0.05));
  const Grid &            grid = fitted.preparation.grid;
  const auto              regions = atlas != nullptr ? Concerning("the atlas",
                                                                  [&] {
                                                       RequireKnownSpace(fitted.preparation, atlas->labels.grid);
                                                       return FindRegions(atlas->labels, grid);
                                                                  })
                                                     : std::map<double, Rows>();
  const MapStore          store(
    design.cohort, fitted, storage, HeldVectors * CountChannels(options.map, grid), notes, execution.Stage(0.05, 0.1));
  Comparison result = StartComparison(design, store.GetPreparation());
  result.notes = std::move(notes);

  const Rows         all = AllRows(store.GetNumberOfRows());
  const TangentSpace space(store.GetMeanDensity(all, execution), options.map, store.GetPreparation().UsesTotals());
  result.mean = ToImage(space.GetTemplate());
  RowStore       vectors = store.ComputeMaps(space, all, execution.Stage(0.1, 0.65));
  const RowStore descriptors = DescribeCohort(ViewKind::Transport, store, space, vectors, execution.Stage(0.65, 0.67));
  const MatrixXd points =
    FitView(ViewKind::Transport, store, space, descriptors, execution.Stage(0.67, 0.7)).training.coordinates;
  const Contrast contrast = FindWidestContrast(model.GetCoefficientWeights().transpose() * points);
  result.effect = contrast.Describe(design);
  FindDirection(store, space, vectors, design, model, contrast, result, execution.Stage(0.7, 0.7));
  // The tests need the memory.
  vectors = { 0, 0 };
  FindScores(points, design, model, contrast, options.seed, result);

  const Relabellings relabellings(model, options.permutations, options.seed);
  result.globalP = TestJointly(model, relabellings, points, execution.Stage(0.7, 0.72));
  const LocalTests tests{ store, design, model, relabellings, options.clusterP, atlas };
  tests.TestUptake(contrast, result, execution.Stage(0.72, 0.9));
  tests.TestTransport(space, descriptors, result, execution.Stage(0.9, 1));
  if (!regions.empty())
  {
    tests.TestRegions(regions, result, execution.Stage(1, 1));
  }
  result.methods = DescribeMethods(result, design, model.GetLayout(), options, space);
  result.scans = std::make_shared<PlacedCohort>(PlacedCohort{ design.cohort, fitted });
  return result;
}
} // namespace itk::lot
