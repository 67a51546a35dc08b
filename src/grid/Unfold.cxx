#include "grid/Unfold.h"

#include "base/Chunks.h"

#include "itk_eigen.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
constexpr float LeastStretch = 0.2F;

template <std::size_t VDimension>
class Unfolder
{
public:
  Unfolder(Raster & field, const std::vector<float> & weights, float faint)
    : m_Size(field.grid.size)
    , m_Strides(Strides(m_Size))
    , m_Voxels(CountVoxels(m_Size))
    , m_Field(field.values.data())
    , m_Weights(weights)
    , m_Faint(faint)
  {
    const Matrix3 toIndex = Invert(IndexToWorld(field.grid)).linear;
    for (std::size_t entry = 0; entry < VDimension * VDimension; ++entry)
    {
      m_ToIndex[entry / VDimension][entry % VDimension] =
        static_cast<float>(toIndex[entry / VDimension][entry % VDimension]);
    }
  }

  void
  Run(const Execution & execution)
  {
    // Smoothing spreads as slowly as diffusion, so it is left to narrow folds.
    constexpr int mostSweeps = 40;
    Voxels        folded = FindFolds(execution);
    std::size_t   work = 0;
    for (int sweep = 0; sweep < mostSweeps && !folded.empty() && work < m_Voxels; ++sweep)
    {
      work += folded.size();
      folded = Relax(folded);
    }
    if (!folded.empty())
    {
      Shorten(folded);
    }
  }

private:
  using Voxels = std::vector<std::size_t>;
  using Square = std::array<std::array<float, VDimension>, VDimension>;

  float
  Weigh(std::size_t voxel) const
  {
    if (m_Weights.empty())
    {
      return 1;
    }
    return m_Weights[voxel] > m_Faint ? m_Weights[voxel] : 0;
  }

  /** The symmetric part of the field's derivative, by differences to the next voxels that count. */
  Square
  FindStrain(std::size_t voxel, const Shape & index) const
  {
    Square strain{};
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      const bool        hasNext = index[axis] + 1 < m_Size[axis] && Weigh(voxel + m_Strides[axis]) > 0;
      const std::size_t next = voxel + (hasNext ? m_Strides[axis] : 0);
      for (std::size_t row = 0; row < VDimension; ++row)
      {
        const float half = (m_Field[row * m_Voxels + next] - m_Field[row * m_Voxels + voxel]) / 2;
        for (std::size_t column = 0; column < VDimension; ++column)
        {
          strain[row][column] += half * m_ToIndex[axis][column];
          strain[column][row] += half * m_ToIndex[axis][column];
        }
      }
    }
    return strain;
  }

  /** Whether this share of the strain leaves too little stretch, by Sylvester's criterion. */
  static bool
  Folds(const Square & strain, float share = 1)
  {
    const float room = (1 - LeastStretch) / share;
    const float xx = strain[0][0] + room;
    const float yy = strain[1][1] + room;
    const float xy = strain[0][1];
    const float minor = xx * yy - xy * xy;
    if constexpr (VDimension == 3)
    {
      const float xz = strain[0][2];
      const float yz = strain[1][2];
      if ((strain[2][2] + room) * minor + 2 * xy * yz * xz - xx * yz * yz - yy * xz * xz <= 0)
      {
        return true;
      }
    }
    return xx <= 0 || minor <= 0;
  }

  /** Bounds the strain at each voxel of a layer. This is far cheaper than finding it, and clears nearly all. */
  Eigen::ArrayXf
  BoundStrain(std::size_t first) const
  {
    const auto     count = static_cast<Eigen::Index>(m_Strides[2]);
    Eigen::ArrayXf bounds = Eigen::ArrayXf::Zero(count);
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      // A difference that wraps around the grid only makes a bound larger.
      const auto pairs = std::clamp<Eigen::Index>(m_Voxels - m_Strides[axis] - first, 0, count);
      const auto square = [&](std::size_t row) {
        const float * here = m_Field + row * m_Voxels + first;
        return (Eigen::ArrayXf::Map(here + m_Strides[axis], pairs) - Eigen::ArrayXf::Map(here, pairs)).square();
      };
      const float perUnit = Eigen::VectorXf::Map(m_ToIndex[axis].data(), VDimension).norm();
      bounds.head(pairs) += perUnit * (square(0) + square(1) + (VDimension - 2.0F) * square(VDimension - 1)).sqrt();
    }
    return bounds;
  }

  Voxels
  FindFolds(const Execution & execution) const
  {
    std::vector<Voxels> layers(m_Size[2]);
    execution.ForVoxels(m_Voxels).ForEach(layers.size(), [&](std::size_t layer) {
      const std::size_t    first = layer * m_Strides[2];
      const Eigen::ArrayXf bounds = BoundStrain(first);
      ForEachVoxel({ m_Size[0], m_Size[1], 1 }, [&](std::size_t offset, const Shape & index) {
        const std::size_t voxel = first + offset;
        if (bounds(static_cast<Eigen::Index>(offset)) >= 1 - LeastStretch && Weigh(voxel) > 0 &&
            Folds(FindStrain(voxel, { index[0], index[1], layer })))
        {
          layers[layer].push_back(voxel);
        }
      });
    });
    Voxels folded;
    for (const Voxels & layer : layers)
    {
      folded.insert(folded.end(), layer.begin(), layer.end());
    }
    return folded;
  }

  /** Lists these voxels and their neighbours on one side, each once, as far as they count. */
  Voxels
  AddNeighbours(const Voxels & voxels, bool areAhead)
  {
    Voxels     all;
    const auto add = [&](std::size_t voxel) {
      if (!m_IsListed[voxel] && Weigh(voxel) > 0)
      {
        m_IsListed[voxel] = true;
        all.push_back(voxel);
      }
    };
    m_IsListed.assign(m_Voxels, false);
    for (const std::size_t voxel : voxels)
    {
      const Shape index = ToIndex(m_Size, voxel);
      add(voxel);
      for (std::size_t axis = 0; axis < VDimension; ++axis)
      {
        if (areAhead ? index[axis] + 1 < m_Size[axis] : index[axis] > 0)
        {
          add(areAhead ? voxel + m_Strides[axis] : voxel - m_Strides[axis]);
        }
      }
    }
    return all;
  }

  /** Gives a voxel the weighted mean of its own vector and its neighbours'. */
  void
  Average(std::size_t voxel)
  {
    const Shape                   index = ToIndex(m_Size, voxel);
    std::array<float, VDimension> sums{};
    float                         weights = 0;
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      for (const std::size_t other : { voxel - (index[axis] > 0 ? m_Strides[axis] : 0),
                                       voxel + (index[axis] + 1 < m_Size[axis] ? m_Strides[axis] : 0) })
      {
        const std::size_t counted = Weigh(other) > 0 ? other : voxel;
        weights += Weigh(counted);
        for (std::size_t row = 0; row < VDimension; ++row)
        {
          sums[row] += Weigh(counted) * m_Field[row * m_Voxels + counted];
        }
      }
    }
    for (std::size_t row = 0; row < VDimension; ++row)
    {
      m_Field[row * m_Voxels + voxel] = sums[row] / weights;
    }
  }

  /** Smooths the vectors that make these folds, and returns the folds that there are then. */
  Voxels
  Relax(const Voxels & folded)
  {
    const Voxels moved = AddNeighbours(folded, true);
    for (const std::size_t voxel : moved)
    {
      Average(voxel);
    }
    Voxels     touched = AddNeighbours(moved, false);
    const auto isSound = [this](std::size_t voxel) { return !Folds(FindStrain(voxel, ToIndex(m_Size, voxel))); };
    std::erase_if(touched, isSound);
    return touched;
  }

  /** Draws every vector towards the weighted mean of all, so that the image keeps its place. */
  void
  Shorten(const Voxels & folded)
  {
    constexpr float step = 0.97F;
    float           share = 1;
    for (const std::size_t voxel : folded)
    {
      for (const Square strain = FindStrain(voxel, ToIndex(m_Size, voxel)); Folds(strain, share);)
      {
        share *= step;
      }
    }
    for (float * component = m_Field; component != m_Field + VDimension * m_Voxels; component += m_Voxels)
    {
      double sum = 0;
      double weights = 0;
      for (std::size_t voxel = 0; voxel < m_Voxels; ++voxel)
      {
        sum += Weigh(voxel) * component[voxel];
        weights += Weigh(voxel);
      }
      const auto kept = static_cast<float>((1 - share) * sum / weights);
      std::transform(component, component + m_Voxels, component, [=](float value) { return kept + share * value; });
    }
  }

  Shape                      m_Size;
  Shape                      m_Strides;
  std::size_t                m_Voxels;
  float *                    m_Field;
  const std::vector<float> & m_Weights;
  float                      m_Faint;
  Square                     m_ToIndex{};
  std::vector<bool>          m_IsListed;
};
} // namespace

void
Unfold(Raster & field, const std::vector<float> & weights, float faint, const Execution & execution)
{
  if (field.grid.dimension == 2)
  {
    Unfolder<2>(field, weights, faint).Run(execution);
    return;
  }
  Unfolder<3>(field, weights, faint).Run(execution);
}
} // namespace itk::lot
