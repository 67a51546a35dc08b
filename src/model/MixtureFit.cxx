#include "model/MixtureFit.h"

#include "embed/LocalView.h"
#include "embed/ViewFit.h"
#include "model/PlaneFit.h"
#include "statistics/Mixture.h"

namespace itk::lot
{
std::size_t
CountComponents(const FitOptions & options, const Grid & grid)
{
  constexpr std::size_t mostValues = 40'000'000;
  return options.components > 0
           ? options.components
           : std::clamp<std::size_t>(mostValues / (CountChannels(options.map, grid) * CountVoxels(grid.size)), 3, 20);
}

Templates
FindTemplates(MixtureModel & model, const MapStore & store, const FoldSource & folds, const Execution & execution)
{
  const FitOptions & options = model.options;
  const Grouping &   classes = folds.GetOutcome().classes;
  const Rows         all = AllRows(store.GetNumberOfRows());
  model.meanSpace = { store.GetMeanDensity(all, execution), options.map, model.preparation.UsesTotals() };
  const RowStore vectors = store.ComputeMaps(model.meanSpace, all, execution.Stage(0, 0.8));
  Templates      found;
  model.viewsKeepTotals = model.preparation.UsesTotals();
  model.adjustment = folds.GetOutcome().adjustment;
  for (std::size_t view = 0; view < NumberOfViews; ++view)
  {
    const auto      kind = static_cast<ViewKind>(view);
    const Execution stage = execution.Stage(0.8, 1).Step(view, NumberOfViews);
    RowStore        descriptors = DescribeCohort(kind, store, model.meanSpace, vectors, stage.Stage(0, 0.5));
    model.views[view] = FitView(kind, store, model.meanSpace, descriptors, stage.Stage(0.5, 1));
    model.views[view].Adjust(folds.GetOutcome().covariates);
    if (kind == LocalView::GetSource(model.meanSpace))
    {
      found.localSource = std::move(descriptors);
    }
  }

  const MatrixXd &  points = model.GetView(ViewKind::Transport).training.coordinates;
  const std::size_t templates =
    options.templates > 0
      ? options.templates
      : ChooseNumberOfClusters(
          points, classes, folds.Stratify(InnerFolds), CountComponents(options, model.preparation.grid), options.seed);
  found.clusters = ClusterWithinClasses(points, classes, all, templates, options.seed);
  model.planeOfRow.resize(all.size());
  for (const Rows & members : found.clusters)
  {
    for (const std::size_t row : members)
    {
      model.planeOfRow[row] = model.planes.size();
    }
    Density templateDensity = FindMeanImage(model.meanSpace, vectors, members, execution.Stage(1, 1));
    templateDensity.total = FindTypicalTotal(Select(store.GetScales(), members));
    TangentPlane & plane = model.planes.emplace_back();
    plane.classIndex = classes.ofRow[members[0]];
    plane.members = members.size();
    plane.space = { std::move(templateDensity), model.meanSpace.GetOptions(), model.preparation.UsesTotals() };
  }
  return found;
}
} // namespace itk::lot
