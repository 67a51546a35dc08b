#ifndef lot_grid_AxisOperator_h
#define lot_grid_AxisOperator_h

#include "base/Buffer.h"
#include "base/Execution.h"
#include "itkTransport/Raster.h"

namespace itk::lot
{
/** A matrix applied to every line of an image along one axis. A banded matrix costs only its band. */
class AxisOperator
{
public:
  /** The weights have a row for each output. */
  AxisOperator(std::size_t axis, std::size_t inputs, std::vector<float> weights);

  /** Updates the shape to the output's. */
  void
  Apply(const float * input, Shape & shape, Buffer<float> & output, const Execution & execution) const;

private:
  /** A run of outputs, and the inputs that reach it. */
  struct Band
  {
    std::size_t firstOutput;
    std::size_t outputs;
    std::size_t firstInput;
    std::size_t inputs;
  };

  std::size_t m_Axis;
  std::size_t m_Inputs;
  std::size_t m_Outputs;
  /** Transposed for the x axis, where the image is the left factor. */
  std::vector<float> m_Weights;
  std::vector<Band>  m_Bands;
};

/** Applies operators one after another, and keeps the memory for doing so. */
class OperatorChain
{
public:
  /** The result lasts until the next call but one. */
  float *
  Apply(const AxisOperator & step, const float * input, Shape & shape, const Execution & execution)
  {
    Buffer<float> & output = input == m_Buffers[0].Data() ? m_Buffers[1] : m_Buffers[0];
    step.Apply(input, shape, output, execution);
    return output.Data();
  }

private:
  std::array<Buffer<float>, 2> m_Buffers;
};
} // namespace itk::lot

#endif
