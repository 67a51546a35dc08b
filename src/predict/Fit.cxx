#include "predict/Fit.h"

#include "base/Error.h"
#include "cohort/CohortChecks.h"
#include "model/MixtureFit.h"
#include "model/PlaneFit.h"
#include "predict/Stacking.h"

namespace itk::lot
{
namespace
{
void
NoteStrays(const Typicality & typicality, const MapStore & store, Notes & notes)
{
  std::vector<std::string> names;
  for (const std::size_t row : typicality.RankRows())
  {
    if (names.size() < typicality.strays)
    {
      names.push_back(store.GetName(row));
    }
  }
  if (!names.empty())
  {
    notes.push_back(
      Text("These scans lie far from all others, so look at them. They are fitted, but do not count as typical: ",
           ListNames(names),
           '.'));
  }
}
} // namespace

Model
FitModel(const Cohort &           cohort,
         const FitOptions &       options,
         const PreparationSetup & setup,
         const Storage &          storage,
         Notes &                  notes,
         const Execution &        execution)
{
  Validate(options);
  if (cohort.size() < 2)
  {
    Fail("a model needs at least two images, but the cohort has ", cohort.size());
  }
  CheckCohort(cohort, setup.options.read, true);
  const std::size_t       earlierNotes = notes.size();
  const Outcome           outcome{ FindClasses(cohort, notes) };
  std::optional<MapStore> store =
    PrepareToFit(cohort, outcome, options, setup, storage, notes, execution.Stage(0, 0.1));
  const Grouping copies = store->FindCopies();
  Notes          named;
  const Rows     conflicts = FindConflicts(cohort, copies, outcome.classes, named);
  if (!conflicts.empty())
  {
    // Conflicts are rare, so preparing such a cohort twice costs less than reading every cohort once more.
    store.reset();
    notes.resize(earlierNotes);
    notes.push_back(named[0]);
    const Cohort kept = OmitRows(cohort, conflicts);
    if (kept.size() < 2)
    {
      Fail("the scans are copies of one another with different labels, which leaves nothing to fit");
    }
    Model model = FitModel(kept, options, setup, storage, notes, execution);
    model.omittedRows = conflicts;
    return model;
  }
  const FoldSource folds(cohort, outcome, options.seed, notes, copies);
  return FitModel(*store, folds, options, notes, execution.Stage(0.1, 1));
}

MapStore
PrepareToFit(const Cohort &           cohort,
             const Outcome &          outcome,
             const FitOptions &       options,
             const PreparationSetup & setup,
             const Storage &          storage,
             Notes &                  notes,
             const Execution &        execution)
{
  constexpr std::size_t   likelyTemplates = 4;
  const FittedPreparation fitted = FitPreparation(cohort, setup, notes, execution.Stage(0, 0.5));
  const Grid &            grid = fitted.preparation.grid;
  const std::size_t       planes =
    std::min(cohort.size(), outcome.classes.count * (options.templates > 0 ? options.templates : likelyTemplates));
  // A plane holds its components, its mean and its template.
  const std::size_t vectors = planes * (std::min(CountComponents(options, grid), cohort.size() / planes) + 2);
  return { cohort, fitted, storage, vectors * CountChannels(options.map, grid), notes, execution.Stage(0.5, 1) };
}

Model
FitModel(const MapStore &   store,
         const FoldSource & folds,
         const FitOptions & options,
         Notes &            notes,
         const Execution &  execution)
{
  const Classes & classes = folds.GetOutcome().classes;
  Model           model;
  model.options = options;
  model.options.storage = {};
  model.preparation = store.GetPreparation();
  model.labels = classes.labels;
  const double            mapped = classes.count > 1 ? 0.25 : 0.5;
  const std::vector<Rows> clusters = FindTemplates(model, store, folds, execution.Stage(0, mapped));
  model.typicality = FitTypicality(model.views, folds.GetSubjects());
  NoteStrays(model.typicality, store, notes);

  const std::size_t components = CountComponents(options, model.preparation.grid);
  Stacking          stacking(model, store, folds, components);
  for (std::size_t index = 0; index < clusters.size(); ++index)
  {
    const Rows &    members = clusters[index];
    const Execution stage = execution.Stage(mapped, 0.95).Step(index, clusters.size());
    const bool      takesAll = stacking.NeedsPlanes();
    const Embedding embedding = Embed(store,
                                      model.planes[index].space,
                                      takesAll ? AllRows(store.GetNumberOfRows()) : members,
                                      stage.Stage(0, takesAll ? 0.6 : 1));
    if (takesAll)
    {
      stacking.ScoreHeldOut(embedding, members, stage.Stage(0.6, 1));
    }
    model.planes[index] = FitPlane(embedding,
                                   takesAll ? members : AllRows(members.size()),
                                   Select(store.GetScales(), members),
                                   components,
                                   execution);
    model.planes[index].classIndex = classes.ofRow[members[0]];
  }
  model.blend = stacking.Decide(execution.Stage(0.95, 1));
  if (classes.count > 1 && !model.blend.isCalibrated)
  {
    notes.emplace_back("A class has too few real subjects for cross-validation, so the posteriors are uncalibrated.");
  }
  return model;
}
} // namespace itk::lot
