#include "statistics/Relabelling.h"

#include "statistics/Random.h"

#include <algorithm>

namespace itk::lot
{
Relabellings::Relabellings(const LinearModel & model, std::size_t count, unsigned int seed)
  : m_Blocks(model.GetBlocks())
  , m_Strata(model.GetStrata().Split())
  , m_Each(count)
  , m_Seed(seed)
{
  // To swap a pair is to change its sign.
  if (model.GetLayout() == Layout::WithinSubjects &&
      std::ranges::all_of(m_Strata, [](const Rows & rows) { return rows.size() <= 2; }))
  {
    m_Schemes = 1;
  }
}

Relabelling
Relabellings::Draw(std::size_t index) const
{
  Relabelling relabelling{ AllRows(m_Blocks.ofRow.size()), VectorXd::Ones(Count(m_Blocks.ofRow)) };
  Random      random(m_Seed, index);
  if (index > m_Each)
  {
    for (const Rows & rows : m_Strata)
    {
      Rows shuffled = rows;
      random.Shuffle(shuffled);
      for (std::size_t place = 0; place < rows.size(); ++place)
      {
        relabelling.order[rows[place]] = shuffled[place];
      }
    }
  }
  else if (index > 0)
  {
    std::vector<double> signs(m_Blocks.count);
    std::ranges::generate(signs, [&] { return random.Uniform() < 0.5 ? -1 : 1; });
    relabelling.signs = ToEigen(Select(signs, m_Blocks.ofRow));
  }
  return relabelling;
}

Relabellings::Distribution::Distribution(const Relabellings & relabellings, const std::vector<double> & statistics)
{
  for (std::size_t scheme = 0; scheme < relabellings.m_Schemes; ++scheme)
  {
    const double *        first = &statistics[1 + scheme * relabellings.m_Each];
    std::vector<double> & sorted = m_Sorted.emplace_back(first, first + relabellings.m_Each);
    sorted.push_back(statistics[0]);
    std::ranges::sort(sorted);
  }
}

double
Relabellings::Distribution::FindP(double statistic) const
{
  // A relabelling that repeats the observed groups must tie with them, whatever the rounding.
  constexpr double tolerance = 1e-3;
  double           p = 0;
  for (const std::vector<double> & sorted : m_Sorted)
  {
    const auto reaching = sorted.end() - std::ranges::lower_bound(sorted, statistic * (1 - tolerance));
    p = std::max(p, static_cast<double>(reaching) / static_cast<double>(sorted.size()));
  }
  return p;
}
} // namespace itk::lot
