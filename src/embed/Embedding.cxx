#include "embed/Embedding.h"

namespace itk::lot
{
Embedding
Embed(const MapStore & store, const TangentSpace & space, const Rows & rows, const Execution & execution)
{
  RowStore vectors = store.ComputeMaps(space, rows, execution.Stage(0, 0.95));
  MatrixXd gram = ComputeGram(vectors, space.GetWeights(), execution.Stage(0.95, 1));
  return { space, std::move(vectors), std::move(gram) };
}

Density
FindMeanImage(const TangentSpace & space, const RowStore & vectors, const Rows & rows, const Execution & execution)
{
  const Density image = space.Exponential({ Average(vectors, rows, execution) }, execution);
  Density       mean = ToDensity({ image.grid, image.mass });
  mean.total = image.total;
  return mean;
}

Embedding
EmbedAtBarycenter(const MapStore & store, const MapOptions & options, const Execution & execution)
{
  // This is the fixed-point iteration of Alvarez-Esteban et al. (2016). Each step blurs a little, so it stops early:
  // once the mean vector holds under this share of the vectors' energy.
  constexpr double settled = 0.002;
  constexpr int    mostSteps = 6;
  const Rows       rows = AllRows(store.GetNumberOfRows());
  const bool       usesTotals = store.GetPreparation().UsesTotals();
  TangentSpace     space(store.GetMeanDensity(rows, execution), options, usesTotals);
  double           remaining = 1;
  for (int step = 0;; ++step, remaining /= 2)
  {
    Embedding    embedding = Embed(store, space, rows, execution.Stage(1 - remaining, 1 - remaining / 2));
    const double resolution = 1e-4 * std::pow(space.GetGrid().spacing[0], 2);
    const double remainder = space.SquaredEffect({ Average(embedding.vectors, rows, execution) });
    if (remainder <= settled * embedding.gram.diagonal().mean() + resolution || step == mostSteps)
    {
      return embedding;
    }
    space = { FindMeanImage(space, embedding.vectors, rows, execution.Stage(0, 0)), space.GetOptions(), usesTotals };
  }
}
} // namespace itk::lot
