#include "predict/Fit.h"

#include "base/Error.h"
#include "cohort/CohortChecks.h"
#include "model/ControlsFit.h"
#include "model/MixtureFit.h"
#include "model/NoiseFit.h"
#include "predict/Lesson.h"
#include "predict/NumberFit.h"
#include "predict/Stacking.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
void
NoteStrays(const Typicality & typicality, const MapStore & store, Notes & notes)
{
  std::vector<std::string> names;
  for (const std::size_t row : Select(typicality.rows, typicality.Rank()))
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

void
CheckRule(const FitOptions & options, const PreparationSetup & setup)
{
  if (options.rule != Rule::Auto && !(options.outcome.empty() && options.views.empty()))
  {
    Fail(options.outcome.empty() ? "--views" : "--outcome", " needs the default rule; leave out --rule");
  }
  if ((options.rule == Rule::Tangent || options.rule == Rule::Image) && !options.adjust.empty())
  {
    Fail("the rules tangent and image cannot adjust for covariates; leave out --rule or --adjust");
  }
  const bool needsTotals = options.rule == Rule::Total || options.views == std::vector<std::string>{ "total" };
  if (needsTotals && !setup.options.KeepsTotals() && !setup.referenceRegion)
  {
    Fail("scans are scaled to one total unless --use-total, --suv or --reference-region is given, "
         "so totals would say nothing");
  }
}

/** The places among a plane's members of the real scans that the noise is learned from. */
Rows
ChooseForNoise(const Rows & members, const Rows & realRows, std::size_t planes)
{
  constexpr std::size_t mostScans = 32;
  Rows                  real;
  for (std::size_t place = 0; place < members.size(); ++place)
  {
    if (std::ranges::binary_search(realRows, members[place]))
    {
      real.push_back(place);
    }
  }
  return Select(real, SpaceEvenly(real.size(), (mostScans + planes - 1) / planes));
}

/** Fits the planes and, unless the model is only to decide, what natural samples need. A stacking gets the planes'
 * held-out scores. */
void
FitPlanes(Model &                   model,
          const MapStore &          store,
          const FoldSource &        folds,
          const std::vector<Rows> & clusters,
          Stacking *                stacking,
          FitScope                  scope,
          const Execution &         execution)
{
  const std::size_t     components = CountComponents(model.options, model.preparation.grid);
  const Rows            realRows = ListHeldOut(folds.Stratify(1));
  const bool            takesAll = stacking != nullptr;
  std::vector<Residual> residuals;
  for (std::size_t index = 0; index < clusters.size(); ++index)
  {
    const Members   members{ takesAll ? clusters[index] : AllRows(clusters[index].size()), clusters[index] };
    TangentPlane &  plane = model.planes[index];
    const Execution stage = execution.Step(index, clusters.size());
    const Embedding embedding = Embed(store,
                                      plane.space,
                                      takesAll ? AllRows(store.GetNumberOfRows()) : members.inCohort,
                                      stage.Stage(0, takesAll ? 0.6 : 1));
    if (takesAll)
    {
      stacking->ScoreHeldOut(embedding, members.inCohort, stage.Stage(0.6, 1));
    }
    const std::size_t classIndex = plane.classIndex;
    const Execution   rest = stage.Stage(1, 1);
    plane = FitPlane(embedding, members.inEmbedding, Select(store.GetScales(), members.inCohort), components, rest);
    plane.classIndex = classIndex;
    if (scope != FitScope::Decision)
    {
      plane.traits = FitTraits(embedding, members, store, folds.GetOutcome().conditionValues, components, rest);
      const Rows chosen = ChooseForNoise(members.inCohort, realRows, clusters.size());
      const auto own = FindResiduals(embedding, members, chosen, store, folds.GetSubjects(), components, rest);
      residuals.insert(residuals.end(), own.begin(), own.end());
    }
  }
  model.noise = PoolResiduals(residuals, model.preparation.grid);
}

/** Fits the rest of the cohort, and lists the omitted rows by their places in the whole. */
Model
FitWithout(const Rows & omitted, const Cohort & cohort, const std::function<Model(const Cohort &)> & fit)
{
  Model model = fit(OmitRows(cohort, omitted));
  for (const std::size_t row : omitted)
  {
    for (std::size_t & later : model.omittedRows)
    {
      later += later >= row ? 1 : 0;
    }
  }
  model.omittedRows.insert(model.omittedRows.end(), omitted.begin(), omitted.end());
  std::ranges::sort(model.omittedRows);
  return model;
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
  const auto fit = [&](const Cohort & kept) { return FitModel(kept, options, setup, storage, notes, execution); };
  CheckCohort(cohort, setup.options.read, options.outcome.empty());
  if (const Rows empty = FindRowsWithoutOutcome(cohort, options, notes); !empty.empty())
  {
    return FitWithout(empty, cohort, fit);
  }
  const std::size_t       earlierNotes = notes.size();
  const Outcome           outcome = FindOutcome(cohort, options, notes);
  std::optional<MapStore> store =
    PrepareToFit(cohort, outcome, options, setup, storage, notes, execution.Stage(0, 0.1));
  const Grouping copies = store->FindCopies();
  Notes          named;
  const Rows     conflicts = FindConflicts(cohort, copies, outcome.GroupEqualRows(), named);
  if (!conflicts.empty())
  {
    // Conflicts are rare, so preparing such a cohort twice costs less than reading every cohort once more.
    store.reset();
    notes.resize(earlierNotes);
    notes.push_back(named[0]);
    if (cohort.size() - conflicts.size() < 2)
    {
      Fail("the scans are copies of one another with different labels, which leaves nothing to fit");
    }
    return FitWithout(conflicts, cohort, fit);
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
  CheckRule(options, setup);
  constexpr std::size_t   likelyTemplates = 4;
  const FittedPreparation fitted = FitPreparation(cohort, setup, notes, execution.Stage(0, 0.5));
  const Grid &            grid = fitted.preparation.grid;
  const std::size_t       planes =
    std::min(cohort.size(), outcome.classes.count * (options.templates > 0 ? options.templates : likelyTemplates));
  // A plane holds its components, its mean, its template and the effects of columns.
  const std::size_t vectors =
    planes * (std::min(CountComponents(options, grid), cohort.size() / planes) + 2 + outcome.conditions.means.size());
  return { cohort, fitted, storage, vectors * CountChannels(options.map, grid), notes, execution.Stage(0.5, 1) };
}

Model
FitModel(const MapStore &   store,
         const FoldSource & folds,
         const FitOptions & options,
         Notes &            notes,
         const Execution &  execution,
         FitScope           scope)
{
  const Outcome & outcome = folds.GetOutcome();
  const Classes & classes = outcome.classes;
  if (outcome.IsNumeric() && scope != FitScope::Synthesis)
  {
    CheckNumbers(folds, options.outcome);
  }
  Model model;
  model.options = options;
  model.options.storage = {};
  model.preparation = store.GetPreparation();
  model.placements = store.GetPlacements();
  model.labels = classes.labels;
  model.conditions = scope == FitScope::Decision ? Adjustment() : outcome.conditions;
  const double mapped = options.rule == Rule::Auto ? 0.5 : 0.25;
  Templates    templates = FindTemplates(model, store, folds, execution.Stage(0, mapped - 0.05));
  if (scope == FitScope::Synthesis)
  {
    FitPlanes(model, store, folds, templates.clusters, nullptr, scope, execution.Stage(mapped, 1));
    return model;
  }
  model.typicality =
    FitTypicality(model.views, folds.GetSubjects(), outcome.covariates, ListHeldOut(folds.Stratify(1)));
  NoteStrays(model.typicality, store, notes);

  FittedEnsemble  fitted;
  const Execution weighing =
    store.Limit(execution.Stage(mapped - 0.05, mapped), EstimateMemberBytes(store.GetNumberOfRows()));
  if (outcome.IsNumeric())
  {
    FitNumbers(model, templates.localSource, folds, weighing);
  }
  else if (options.rule == Rule::Auto && classes.count > 1)
  {
    fitted =
      FitEnsemble(model, templates.localSource, folds, Indicators(classes, AllRows(classes.ofRow.size())), weighing);
    model.ensemble = fitted.ensemble;
  }
  templates.localSource = { 0, 0 };

  const double described = mapped + 0.03;
  if (scope == FitScope::Whole)
  {
    model.controls = FitControls(model, store, folds, execution.Stage(mapped, described));
  }

  Stacking stacking(model, store, folds, CountComponents(options, model.preparation.grid), fitted);
  if (scope == FitScope::Whole || stacking.HasPlaneRules())
  {
    FitPlanes(model,
              store,
              folds,
              templates.clusters,
              stacking.NeedsPlanes() ? &stacking : nullptr,
              scope,
              execution.Stage(described, 0.95));
  }
  model.blend = stacking.Decide(execution.Stage(0.95, 1));
  if (classes.count > 1 && !model.blend.isCalibrated)
  {
    notes.emplace_back("A class has too few real subjects for cross-validation, so the posteriors are uncalibrated.");
  }
  return model;
}
} // namespace itk::lot
