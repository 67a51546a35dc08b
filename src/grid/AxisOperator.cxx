#include "grid/AxisOperator.h"

#include "base/VectorKernels.h"
#include "grid/Geometry.h"

namespace itk::lot
{
namespace
{
/** The matrix kernel's tile: its width along x, and its height along the other axes. */
constexpr std::array<std::size_t, 3> OutputsPerBand{ 32, 6, 6 };
constexpr std::size_t                LinesPerTask = 96;
} // namespace

AxisOperator::AxisOperator(std::size_t axis, std::size_t inputs, std::vector<float> weights)
  : m_Axis(axis)
  , m_Inputs(inputs)
  , m_Outputs(weights.size() / inputs)
  , m_Weights(std::move(weights))
{
  for (std::size_t first = 0; first < m_Outputs;)
  {
    // A short last band joins the one before it.
    const std::size_t outputs = m_Outputs - first < 2 * OutputsPerBand[axis] ? m_Outputs - first : OutputsPerBand[axis];
    std::size_t       begin = inputs - 1;
    std::size_t       end = 0;
    ForEachVoxel({ inputs, outputs, 1 }, [&](std::size_t offset, const Shape & index) {
      if (m_Weights[first * inputs + offset] != 0)
      {
        begin = std::min(begin, index[0]);
        end = std::max(end, index[0] + 1);
      }
    });
    m_Bands.push_back({ first, outputs, begin, std::max(begin, end) - begin });
    first += outputs;
  }
  if (axis == 0)
  {
    std::vector<float> transposed(m_Weights.size());
    ForEachVoxel({ inputs, m_Outputs, 1 }, [&](std::size_t offset, const Shape & index) {
      transposed[index[0] * m_Outputs + index[1]] = m_Weights[offset];
    });
    m_Weights = std::move(transposed);
  }
}

void
AxisOperator::Apply(const float * input, Shape & shape, Buffer<float> & output, const Execution & execution) const
{
  const std::size_t allLines = CountVoxels(shape) / m_Inputs;
  const std::size_t lines = m_Axis == 0 ? allLines : Strides(shape)[m_Axis];
  const std::size_t tasksPerSheet = std::max<std::size_t>(1, lines / LinesPerTask);
  shape[m_Axis] = m_Outputs;
  output.Resize(CountVoxels(shape));

  const Execution & threads = execution.ForVoxels(allLines * std::max(m_Inputs, m_Outputs));
  threads.ForEach(allLines / lines * tasksPerSheet, [&](std::size_t task) {
    const std::size_t sheet = task / tasksPerSheet;
    const std::size_t first = task % tasksPerSheet * LinesPerTask;
    const std::size_t count = (task + 1) % tasksPerSheet == 0 ? lines - first : LinesPerTask;
    for (const Band & band : m_Bands)
    {
      if (m_Axis == 0)
      {
        MultiplyMatrices(MatrixView<const float>{ input, m_Inputs }.From(first, band.firstInput),
                         MatrixView<const float>{ m_Weights.data(), m_Outputs }.From(band.firstInput, band.firstOutput),
                         MatrixView<float>{ output.Data(), m_Outputs }.From(first, band.firstOutput),
                         count,
                         band.inputs,
                         band.outputs);
      }
      else
      {
        MultiplyMatrices(MatrixView<const float>{ m_Weights.data(), m_Inputs }.From(band.firstOutput, band.firstInput),
                         MatrixView<const float>{ input, lines }.From(sheet * m_Inputs + band.firstInput, first),
                         MatrixView<float>{ output.Data(), lines }.From(sheet * m_Outputs + band.firstOutput, first),
                         band.outputs,
                         band.inputs,
                         count);
      }
    }
  });
}
} // namespace itk::lot
