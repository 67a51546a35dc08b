#include "predict/Fit.h"

#include "base/Error.h"
#include "cohort/CohortChecks.h"
#include "model/MixtureFit.h"
#include "model/PlaneFit.h"
#include "predict/Stacking.h"

namespace itk::lot
{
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
  const FoldSource folds(cohort, { FindClasses(cohort, notes) }, options.seed, notes);
  const MapStore   store =
    PrepareToFit(cohort, folds.GetOutcome(), options, setup, storage, notes, execution.Stage(0, 0.1));
  return FitModel(store, folds, options, notes, execution.Stage(0.1, 1));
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
    notes.emplace_back("A class has too few subjects for cross-validation, so the posteriors are uncalibrated.");
  }
  return model;
}
} // namespace itk::lot
