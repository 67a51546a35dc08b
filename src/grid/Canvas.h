#ifndef lot_grid_Canvas_h
#define lot_grid_Canvas_h

#include "itkTransport/Raster.h"

#include <algorithm>
#include <functional>

namespace itk::lot
{
/** Collects mass on a grid, in layers along its last axis. Only the layers that are touched take memory. Each axis
 * has a spare voxel at its end, which may be given zeros, so that a deposit need not test for the border. */
class Canvas
{
public:
  explicit Canvas(const Grid & grid)
    : m_Shape(grid.size)
    , m_RowsPerLayer(grid.dimension == 3 ? grid.size[1] : 1)
    , m_Layers(grid.size[grid.dimension - 1] + 1)
  {}

  const Shape &
  GetShape() const
  {
    return m_Shape;
  }

  std::size_t
  GetRowStride() const
  {
    return m_Shape[0] + 1;
  }

  float *
  GetLayer(std::size_t index)
  {
    std::vector<float> & layer = m_Layers[index];
    if (layer.empty())
    {
      layer.resize(GetRowStride() * (m_RowsPerLayer + 1));
    }
    return layer.data();
  }

  void
  AddTo(float * masses) const
  {
    for (std::size_t index = 0; index + 1 < m_Layers.size(); ++index)
    {
      for (std::size_t row = 0; row < m_RowsPerLayer && !m_Layers[index].empty(); ++row)
      {
        float * sums = masses + (index * m_RowsPerLayer + row) * m_Shape[0];
        std::transform(sums, sums + m_Shape[0], &m_Layers[index][row * GetRowStride()], sums, std::plus<>());
      }
    }
  }

private:
  Shape                           m_Shape;
  std::size_t                     m_RowsPerLayer;
  std::vector<std::vector<float>> m_Layers;
};
} // namespace itk::lot

#endif
