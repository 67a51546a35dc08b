#include "model/Model.h"

#include "statistics/KMeans.h"
#include "transport/Error.h"

namespace itk::lot
{
Model
FitModel(const Cohort & cohort, const FitOptions & options, const Execution & execution)
{
  Validate(options);
  if (cohort.size() < 2)
  {
    Fail("a model needs at least two images, but the cohort has ", cohort.size());
  }
  const Classes   classes = FindClasses(cohort);
  Model           model{ options, FitPreparation(cohort, execution), classes.labels, {} };
  const MapStore  store(cohort, model.preparation, options.map, execution.Stage(0, 0.1));
  const Rows      all = AllRows(cohort.size());
  const Embedding global = Embed(store, store.GetMeanDensity(all, execution), all, execution.Stage(0.1, 0.5));
  const Execution local = execution.Stage(0.5, 1);
  double          done = 0;
  for (const Rows & members : SplitByGroup(classes.ofRow, classes.labels.size()))
  {
    for (const Rows & cluster : KMeans(Select(global.gram, members, members), options.templates, options.seed))
    {
      const Rows      rows = Select(members, cluster);
      const double    share = static_cast<double>(rows.size()) / static_cast<double>(all.size());
      const Embedding embedding =
        Embed(store, PushMean(global, rows, local.Stage(0, 0)), rows, local.Stage(done, done + share));
      model.planes.push_back(FitPlane(embedding,
                                      AllRows(rows.size()),
                                      Select(store.GetScales(), rows),
                                      options.components > 0 ? options.components : 20,
                                      execution));
      model.planes.back().classIndex = classes.ofRow[rows[0]];
      done += share;
    }
  }
  return model;
}
} // namespace itk::lot
