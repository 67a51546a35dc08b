#include "model/Fit.h"

#include "model/Selection.h"


#include "statistics/Mixture.h"
#include "transport/Error.h"


namespace itk::lot
{
namespace
{
/** Twenty, or fewer if a plane would then take over 160 MB. */
std::size_t
CountComponents(const FitOptions & options, const Grid & grid)
{
  return options.components > 0
           ? options.components
           : std::clamp<std::size_t>(40'000'000 / (grid.dimension * CountVoxels(grid.size)), 3, 20);
}

void
FitViews(Model & model, const MapStore & store, const RowStore & maps, const Execution & execution)
{
  const Describer           describer(model.reference);
  const std::vector<double> totals = model.preparation.UsesTotals() ? store.GetTotals() : std::vector<double>();
  for (std::size_t view = 0; view < NumberOfViews; ++view)
  {
    const auto      kind = static_cast<ViewKind>(view);
    const Execution stage = execution.Step(view, NumberOfViews);
    RowStore        descriptors = store.MakeRows(store.GetNumberOfRows(), describer.GetLength(kind));
    store.Limit(stage.Stage(0, 0.5)).ForEachItem(store.GetNumberOfRows(), [&](std::size_t row, const Execution &) {
      descriptors.Write(row,
                        kind == ViewKind::Transport ? describer.DescribeMap(maps.Read(row))
                        : kind == ViewKind::Voxels  ? describer.DescribeVoxels(store.GetDensity(row))
                                                    : describer.DescribeEdges(store.GetDensity(row)));
    });
    model.views[view] = FitView(
      descriptors, totals, kind == ViewKind::Transport ? Resolution(model.reference.grid) : 0, stage.Stage(0.5, 1));
  }
}

/** Embeds the cohort at its mean image, clusters it there, and gives each plane its template. Returns their members. */
std::vector<Rows>
FindTemplates(Model &           model,
              const MapStore &  store,
              const Grouping &  classes,
              const Grouping &  subjects,
              const Execution & execution)
{
  const FitOptions & options = model.options;
  const Rows         all = AllRows(store.GetNumberOfRows());
  model.reference = store.GetMeanDensity(all, execution);
  const RowStore maps = store.ComputeMaps(model.reference, all, execution.Stage(0, 0.8));
  FitViews(model, store, maps, execution.Stage(0.8, 1));

  model.typicality = FitTypicality(model.views, subjects);

  const Matrix &    points = model.GetView(ViewKind::Transport).training.coordinates;
  const std::size_t templates = options.templates > 0
                                  ? options.templates
                                  : ChooseNumberOfClusters(points,
                                                           classes,
                                                           MakeFolds(classes, subjects, InnerFolds, options.seed),
                                                           CountComponents(options, model.reference.grid),
                                                           options.seed);
  std::vector<Rows> clusters = ClusterWithinClasses(points, classes, all, templates, options.seed);
  model.planeOfRow.resize(all.size());
  for (const Rows & members : clusters)
  {
    for (const std::size_t row : members)
    {
      model.planeOfRow[row] = model.planes.size();
    }
    model.planes.emplace_back().reference = PushMean(model.reference, maps, members, execution.Stage(1, 1));
  }
  return clusters;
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
  const Classes  classes = FindClasses(cohort, notes);
  const Grouping subjects = FindSubjects(cohort, notes);
  const MapStore store = PrepareToFit(cohort, classes, options, setup, storage, notes, execution.Stage(0, 0.1));
  return FitModel(store, classes, subjects, options, notes, execution.Stage(0.1, 1));
}

MapStore
PrepareToFit(const Cohort &           cohort,
             const Classes &          classes,
             const FitOptions &       options,
             const PreparationSetup & setup,
             const Storage &          storage,
             Notes &                  notes,
             const Execution &        execution)
{
  const FittedPreparation fitted = FitPreparation(cohort, setup, notes, execution.Stage(0, 0.5));
  const std::size_t planes = std::min(cohort.size(), classes.count * (options.templates > 0 ? options.templates : 4));
  const std::size_t fields =
    planes * (std::min(CountComponents(options, fitted.preparation.grid), cohort.size() / planes) + 2);
  return { cohort, fitted, options.map, storage, fields, notes, execution.Stage(0.5, 1) };
}

Model
FitModel(const MapStore &   store,
         const Classes &    classes,
         const Grouping &   subjects,
         const FitOptions & options,
         Notes &            notes,
         const Execution &  execution)
{
  Model model;
  model.options = options;
  model.options.storage = {};
  model.preparation = store.GetPreparation();
  model.labels = classes.labels;
  const double            mapped = classes.count > 1 ? 0.25 : 0.5;
  const std::vector<Rows> clusters = FindTemplates(model, store, classes, subjects, execution.Stage(0, mapped));

  const std::size_t components = CountComponents(options, model.reference.grid);
  Selection         selection(model, store, classes, subjects, components);
  for (std::size_t index = 0; index < clusters.size(); ++index)
  {
    const Rows &    members = clusters[index];
    const Execution stage = execution.Stage(mapped, 0.95).Step(index, clusters.size());
    const bool      takesAll = selection.NeedsPlanes();
    const Embedding embedding = Embed(store,
                                      model.planes[index].reference,
                                      takesAll ? AllRows(store.GetNumberOfRows()) : members,
                                      stage.Stage(0, takesAll ? 0.6 : 1));
    if (takesAll)
    {
      selection.ScoreHeldOut(embedding, members, stage.Stage(0.6, 1));
    }
    model.planes[index] = FitPlane(embedding,
                                   takesAll ? members : AllRows(members.size()),
                                   Select(store.GetScales(), members),
                                   components,
                                   execution);
    model.planes[index].classIndex = classes.ofRow[members[0]];
  }
  model.decision = selection.Decide(execution.Stage(0.95, 1));
  if (classes.count > 1 && !model.decision.isCalibrated)
  {
    notes.emplace_back("A class has too few subjects for cross-validation, so the posteriors are uncalibrated.");
  }
  return model;
}
} // namespace itk::lot
