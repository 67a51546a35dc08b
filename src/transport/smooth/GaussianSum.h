#ifndef lot_transport_smooth_GaussianSum_h
#define lot_transport_smooth_GaussianSum_h

#include "base/Execution.h"
#include "itkTransport/Raster.h"
#include "transport/smooth/GaussianKernel.h"

namespace itk::lot
{
/** Where the corner of one box lies from that of another, in voxels. */
using BoxOffset = std::array<int, 3>;

/** out(i) = sum_j in(j) exp(-sum_axis decay[axis] (i + offset - j)[axis]^2), between two boxes of one lattice. */
class GaussianSum
{
public:
  GaussianSum(const Triple & decay, std::size_t longestSide);

  std::size_t
  GetLongestSide() const
  {
    return m_Kernels[0].length;
  }

  void
  Apply(const WideBuffer & input,
        const Shape &      from,
        WideBuffer &       output,
        const Shape &      to,
        const Execution &  execution,
        const BoxOffset &  offset = {}) const;

private:
  std::vector<GaussianKernel> m_Kernels;
};
} // namespace itk::lot

#endif
