#include "predict/PlaneRule.h"

namespace itk::lot
{
MatrixXd
PlaneRule::Score(const MixtureModel & model, const Evidence & evidence, const Execution & execution) const
{
  MatrixXd scores = MatrixXd::Constant(1, Count(model.labels), std::numeric_limits<double>::lowest());
  for (const auto & [plane, whole] : evidence.projections)
  {
    const Projection projection{
      whole.lengths.head(std::min(static_cast<EigenIndex>(m_State.components), whole.lengths.size())), whole.squaredNorm
    };
    double & best = scores(static_cast<EigenIndex>(plane->classIndex));
    best = std::max(best, ScorePlane(model, *plane, projection, *evidence.image, execution));
  }
  return scores;
}

Rows
PlaneRule::ListComponents(const FitOptions & options, std::size_t components)
{
  constexpr std::size_t mostChoices = 3;
  Rows                  counts{ components };
  while (options.components == 0 && counts.back() > 1 && counts.size() < mostChoices)
  {
    counts.push_back(counts.back() / 2);
  }
  return counts;
}
} // namespace itk::lot
