#include "statistics/Resampling.h"

#include "statistics/Random.h"

#include <algorithm>

namespace itk::lot
{
std::vector<VectorXd>
ResampleSubjects(const Grouping & subjects, unsigned int seed)
{
  constexpr std::size_t count = 1000;
  std::vector<VectorXd> resamples;
  for (std::size_t resample = 0; resample < count; ++resample)
  {
    Random              random(seed, resample);
    std::vector<double> draws(subjects.count);
    for (std::size_t draw = 0; draw < subjects.count; ++draw)
    {
      ++draws[random.Below(subjects.count)];
    }
    resamples.push_back(ToEigen(Select(draws, subjects.ofRow)));
  }
  return resamples;
}

Estimate
FromResamples(double value, std::vector<double> resampled)
{
  std::erase_if(resampled, [](double each) { return std::isnan(each); });
  return resampled.empty() ? Estimate{ value, NAN, NAN }
                           : Estimate{ value, Quantile(resampled, 0.025), Quantile(resampled, 0.975) };
}
} // namespace itk::lot
