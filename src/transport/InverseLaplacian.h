#ifndef lot_transport_InverseLaplacian_h
#define lot_transport_InverseLaplacian_h

#include "transport/AxisOperator.h"

#include <map>

namespace itk::lot
{
/** Solves -sum_axis (d^2 x / d axis^2) / decay[axis] = b with reflecting borders, by cosine transforms. It keeps only
 * the waves that are longer than the Gaussian of that decay, since a Sinkhorn step deals with the others. */
class InverseLaplacian
{
public:
  explicit InverseLaplacian(const Triple & decay)
    : m_Decay(decay)
  {}

  /** The result lasts until the next call. */
  const float *
  Solve(const float * rightSide, const Shape & shape, const Execution & execution);

private:
  struct Transform
  {
    AxisOperator       forward;
    AxisOperator       backward;
    std::vector<float> eigenvalues;
  };

  const Transform &
  GetTransform(std::size_t axis, std::size_t length);

  Triple                                          m_Decay;
  std::array<std::map<std::size_t, Transform>, 3> m_Transforms;
  OperatorChain                                   m_Chain;
};
} // namespace itk::lot

#endif
