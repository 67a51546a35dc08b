#include "itkTransportVariationImageFilter.h"

#include "grid/Warp.h"
#include "model/Sampling.h"
#include "predict/Model.h"

namespace itk::lot
{
struct KeptVariation
{
  /** The model's time, the seed, the spread and the number. */
  std::tuple<ModifiedTimeType, unsigned int, double, std::uint64_t> key;
  Variation                                                         variation;
};

void
Varier::Draw(ProcessObject &           filter,
             const TransportMFAModel & model,
             const VariationOptions &  options,
             std::uint64_t             number,
             const Grid &              grid)
{
  const std::tuple key{ model.GetMTime(), options.seed, options.spread, number };
  if (!m_Kept || m_Kept->key != key || !IsSameGrid(m_Kept->variation.field.grid, grid))
  {
    Validate(options);
    m_Kept.reset();
    m_Kept = std::make_shared<KeptVariation>(
      KeptVariation{ key, DrawVariation(*model.GetState(), options, grid, number, Execution(filter)) });
  }
}

std::vector<float>
Varier::Vary(ProcessObject & filter, const std::vector<float> & values) const
{
  return m_Kept->variation.Apply(values.data(), Execution(filter));
}

std::vector<double>
Varier::Vary(ProcessObject & filter, const std::vector<double> & labels) const
{
  return WarpLabels(labels, m_Kept->variation.field, Execution(filter));
}
} // namespace itk::lot
