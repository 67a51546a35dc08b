#include "model/MixtureFit.h"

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

std::vector<Rows>
FindTemplates(MixtureModel & model, const MapStore & store, const FoldSource & folds, const Execution & execution)
{
  const FitOptions & options = model.options;
  const Grouping &   classes = folds.GetOutcome().classes;
  const Rows         all = AllRows(store.GetNumberOfRows());
  model.meanSpace = { store.GetMeanDensity(all, execution), options.map, model.preparation.UsesTotals() };
  const RowStore vectors = store.ComputeMaps(model.meanSpace, all, execution.Stage(0, 0.8));
  for (std::size_t view = 0; view < NumberOfViews; ++view)
  {
    model.views[view] = FitView(
      static_cast<ViewKind>(view), store, model.meanSpace, vectors, execution.Stage(0.8, 1).Step(view, NumberOfViews));
  }

  const MatrixXd &  points = model.GetView(ViewKind::Transport).training.coordinates;
  const std::size_t templates =
    options.templates > 0
      ? options.templates
      : ChooseNumberOfClusters(
          points, classes, folds.Stratify(InnerFolds), CountComponents(options, model.preparation.grid), options.seed);
  std::vector<Rows> clusters = ClusterWithinClasses(points, classes, all, templates, options.seed);
  model.planeOfRow.resize(all.size());
  for (const Rows & members : clusters)
  {
    for (const std::size_t row : members)
    {
      model.planeOfRow[row] = model.planes.size();
    }
    Density templateDensity = FindMeanImage(model.meanSpace, vectors, members, execution.Stage(1, 1));
    templateDensity.total = FindTypicalTotal(Select(store.GetScales(), members));
    model.planes.emplace_back().space = { std::move(templateDensity),
                                          model.meanSpace.GetOptions(),
                                          model.preparation.UsesTotals() };
  }
  return clusters;
}
} // namespace itk::lot
