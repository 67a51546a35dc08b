#ifndef lot_statistics_Relabelling_h
#define lot_statistics_Relabelling_h

#include "statistics/LinearModel.h"

namespace itk::lot
{
/** One rearrangement of a model's residuals: row i becomes signs(i) times the row order[i]. */
struct Relabelling
{
  Rows     order;
  VectorXd signs;
};

/** The rearrangements that give a model's statistics their null distribution, drawn as they are needed.
 *
 * Permuting residuals (Freedman and Lane, 1983) is right for any skew, but only at equal spreads. Changing their signs,
 * which is the wild bootstrap, is right for any spreads, but only without skew. So both are done, and the larger
 * p-value counts. */
class Relabellings
{
public:
  /** Each of the two schemes has this many, after the arrangement that was observed. */
  Relabellings(const LinearModel & model, std::size_t count, unsigned int seed);

  std::size_t
  GetCount() const
  {
    return 1 + m_Schemes * m_Each;
  }

  /** The first is the arrangement that was observed. */
  Relabelling
  Draw(std::size_t index) const;

  /** Gives p-values, from one statistic for each relabelling. */
  class Distribution
  {
  public:
    Distribution(const Relabellings & relabellings, const std::vector<double> & statistics);

    double
    FindP(double statistic) const;

  private:
    std::vector<std::vector<double>> m_Sorted;
  };

private:
  Grouping          m_Blocks;
  std::vector<Rows> m_Strata;
  std::size_t       m_Schemes{ 2 };
  std::size_t       m_Each;
  unsigned int      m_Seed;
};
} // namespace itk::lot

#endif
