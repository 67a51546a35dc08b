#include "model/Embedding.h"

#include "transport/Pushforward.h"

namespace itk::lot
{
Embedding
Embed(const MapStore & store, Density reference, const Rows & rows, const Execution & execution)
{
  RowStore maps = store.ComputeMaps(reference, rows, execution.Stage(0, 0.95));
  Matrix   gram = ComputeGram(maps, reference.mass, execution.Stage(0.95, 1));
  return { std::move(reference), std::move(maps), std::move(gram) };
}

Density
PushMean(const Density & reference, const RowStore & maps, const Rows & rows, const Execution & execution)
{

  Density pushed =
    ToDensity({ reference.grid,
                Pushforward(reference, Average(maps, rows, execution).data(), 1, reference.grid, execution).mass });
  pushed.total = reference.total;
  return pushed;
}

Embedding
EmbedAtBarycenter(const MapStore & store, const Execution & execution)
{
  // The fixed-point iteration of Alvarez-Esteban et al. (2016). Each step blurs a little, so it stops early: once the
  // mean map holds under this share of the maps' energy.
  constexpr double settled = 0.002;
  constexpr int    mostSteps = 6;
  const Rows       rows = AllRows(store.GetNumberOfRows());
  Density          reference = store.GetMeanDensity(rows, execution);
  double           remaining = 1;
  for (int step = 0;; ++step, remaining /= 2)
  {
    Embedding embedding = Embed(store, std::move(reference), rows, execution.Stage(1 - remaining, 1 - remaining / 2));
    const double resolution = 1e-4 * std::pow(embedding.reference.grid.spacing[0], 2);
    if (embedding.gram.mean() <= settled * embedding.gram.diagonal().mean() + resolution || step == mostSteps)
    {
      return embedding;
    }
    reference = PushMean(embedding.reference, embedding.maps, rows, execution.Stage(0, 0));
  }
}
} // namespace itk::lot
