#ifndef lot_embed_LocalView_h
#define lot_embed_LocalView_h

#include "embed/Descriptors.h"
#include "statistics/Gram.h"

namespace itk::lot
{
/** The standard deviations of the local views' Gaussian windows, in reaches. */
constexpr std::array<double, 2> LocalWidths{ 0.5, 1.0 };

/** An image's growth in each of many overlapping windows. In a space without growth, it is the root of the mass. */
class LocalView
{
public:
  /** The scale is an index into LocalWidths. */
  LocalView(const TangentSpace & meanSpace, std::size_t scale);

  /** The view from whose descriptor this one is computed. */
  static ViewKind
  GetSource(const TangentSpace & meanSpace)
  {
    return meanSpace.HasGrowth() ? ViewKind::Transport : ViewKind::Voxels;
  }

  /** This counts the windows that hold no mass too, so that rounding cannot change it. */
  std::size_t
  GetLength() const
  {
    return m_Scales.size();
  }

  /** The windows in which the template has mass. */
  Rows
  ListWindows() const;

  /** The windows' full width at half maximum. */
  double
  GetWidth() const;

  std::vector<float>
  Describe(const std::vector<float> & source) const;

  /** Spreads a value for each window over the template's grid. */
  std::vector<float>
  ToVoxels(const std::vector<double> & values) const;

private:
  Grid   m_Grid;
  Shape  m_Block;
  Grid   m_Blocks;
  double m_Sigma;
  Shape  m_Step;
  Blur   m_Windows;
  /** The root of each block's weight, and one over that of each window's. */
  std::vector<float>  m_Roots;
  std::vector<float>  m_Scales;
  std::vector<double> m_Masses;
};
} // namespace itk::lot

#endif
