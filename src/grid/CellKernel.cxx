#include "grid/CellKernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/CellKernel.cxx"
#include <hwy/foreach_target.h>

#include "grid/Boxes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
/** Neighbouring cells after the move, one in each lane. Each half of a cell is affine. */
template <std::size_t VDimension>
class Cells
{
public:
  using Point = std::array<Floats, VDimension>;

  HWY_INLINE
  Cells(const CellSlab & slab, const CellRules & rules, std::size_t at, Floats mass)
    : m_Mass(mass)
  {
    const Floats faint = mass * hn::Set(df, rules.faintShare);
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      const std::size_t stride = Strides(slab.shape)[axis];
      const Floats      massAbove = hn::LoadU(df, &slab.mass[at + stride]);
      const Floats      massBelow = hn::LoadU(df, &slab.mass[at - stride]);
      const auto        hasAbove = hn::Gt(massAbove, faint);
      const auto        hasBelow = hn::Gt(massBelow, faint);
      m_Slope[axis] = rules.isSloped ? LimitSlope(massBelow, mass, massAbove) : hn::Zero(df);
      for (std::size_t k = 0; k < VDimension; ++k)
      {
        const float * position = &slab.position[k][at];
        m_Centre[k] = hn::LoadU(df, position);
        const Floats above = hn::IfThenElse(hasAbove,
                                            hn::LoadU(df, position + stride) - m_Centre[k],
                                            hn::Set(df, static_cast<float>(rules.unmoved[k][axis])));
        m_Below[axis][k] = hn::IfThenElse(hasBelow, m_Centre[k] - hn::LoadU(df, position - stride), above);
        m_Above[axis][k] = hn::IfThenElse(hasAbove, above, m_Below[axis][k]);
      }
    }
  }

  HWY_INLINE void
  Deposit(const CellRules & rules, BoxPainter<VDimension> & painter) const
  {
    // Skewed boxes overlap by about their skew. These are the skews at which a further cut keeps that near 1%.
    const Floats skew = Skew() * hn::Min(m_Mass / hn::Set(df, rules.typicalMass), hn::Set(df, 1.0F));
    const auto   needsTwo = hn::Gt(skew, hn::Set(df, 0.015F));
    const auto   needsFour = hn::Gt(skew, hn::Set(df, VDimension == 2 ? 0.06F : 0.12F));
    if (!hn::AllTrue(df, hn::Or(needsTwo, hn::Eq(m_Mass, hn::Zero(df)))))
    {
      painter.Paint(MakeBox<1>(0, 0, hn::IfThenZeroElse(needsTwo, m_Mass)));
    }
    DepositInParts<2>(hn::AndNot(needsFour, needsTwo), painter);
    DepositInParts<4>(needsFour, painter);
  }

private:
  /** The monotonised central slope of van Leer (1977), over the cell's own mass. It makes no new extremes. */
  static HWY_INLINE Floats
  LimitSlope(Floats below, Floats mass, Floats above)
  {
    const Floats two = hn::Set(df, 2.0F);
    const Floats rise = two * (above - mass);
    const Floats earlier = two * (mass - below);
    const Floats slope = hn::Clamp((above - below) / two,
                                   hn::Min(hn::Max(rise, earlier), hn::Zero(df)),
                                   hn::Max(hn::Min(rise, earlier), hn::Zero(df)));
    return slope / hn::Max(mass, hn::Set(df, 1e-35F));
  }

  /** The largest share of a squared width that comes from other than the longest side. */
  HWY_INLINE Floats
  Skew() const
  {
    Floats skew = hn::Zero(df);
    for (std::size_t k = 0; k < VDimension; ++k)
    {
      Floats sum = hn::Zero(df);
      Floats longest = hn::Zero(df);
      for (std::size_t axis = 0; axis < VDimension; ++axis)
      {
        const Floats side = hn::Set(df, 0.5F) * (m_Above[axis][k] + m_Below[axis][k]);
        sum = hn::MulAdd(side, side, sum);
        longest = hn::Max(longest, side * side);
      }
      skew = hn::Max(skew, sum - longest);
    }
    return skew;
  }

  /** One part of a cell that is cut VParts times along each axis. Each number has a bit for each axis. */
  template <std::size_t VParts>
  HWY_INLINE Box<VDimension>
             MakeBox(std::size_t cluster, std::size_t part, Floats mass) const
  {
    constexpr float step = 1.0F / VParts;
    const Floats    half = hn::Set(df, 0.5F);
    const Floats    one = hn::Set(df, 1.0F);
    Box<VDimension> box;
    box.mass = mass;
    Point centre = m_Centre;
    Point squaredWidth;
    Point rise;
    squaredWidth.fill(hn::Zero(df));
    rise.fill(hn::Zero(df));
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      const float from = static_cast<float>(2 * (cluster >> axis & 1) + (part >> axis & 1)) * step - 0.5F;
      const float to = from + step;
      box.mass *= hn::MulAdd(m_Slope[axis], hn::Set(df, step * (from + to) / 2), hn::Set(df, step));
      for (std::size_t k = 0; k < VDimension; ++k)
      {
        const Floats start = hn::Set(df, from) * (from < 0 ? m_Below : m_Above)[axis][k];
        const Floats end = hn::Set(df, to) * (to < 0 ? m_Below : m_Above)[axis][k];
        centre[k] = hn::MulAdd(half, start + end, centre[k]);
        squaredWidth[k] = hn::MulAdd(end - start, end - start, squaredWidth[k]);
        rise[k] = hn::MulAdd(m_Slope[axis], end - start, rise[k]);
      }
    }
    for (std::size_t k = 0; k < VDimension; ++k)
    {
      const Floats width = hn::Sqrt(squaredWidth[k]);
      const Floats inverse = one / hn::Max(width, hn::Set(df, 1e-20F));
      const Floats halfTilt = hn::Clamp(hn::Set(df, step / 2) * rise[k] * inverse, hn::Neg(one), one);
      box.extents[k] = { hn::NegMulAdd(half, width, centre[k] + half), width, inverse, halfTilt };
    }
    return box;
  }

  template <std::size_t VParts>
  HWY_INLINE void
  DepositInParts(hn::Mask<FloatTag> isChosen, BoxPainter<VDimension> & painter) const
  {
    typename BoxPainter<VDimension>::Cluster boxes;
    for (std::size_t cluster = 0; cluster < (VParts == 4 ? boxes.size() : 1) && !hn::AllFalse(df, isChosen); ++cluster)
    {
      HWY_UNROLL(8)
      for (std::size_t part = 0; part < boxes.size(); ++part)
      {
        boxes[part] = MakeBox<VParts>(cluster, part, hn::IfThenElseZero(isChosen, m_Mass));
      }
      painter.Paint(boxes);
    }
  }

  Floats m_Mass;
  Point  m_Centre;
  /** For each axis of the source: the density's slope, the step to the neighbour above, and from the one below. */
  Point                         m_Slope;
  std::array<Point, VDimension> m_Above;
  std::array<Point, VDimension> m_Below;
};

template <std::size_t VDimension>
void
DepositSlab(const CellSlab & slab, const CellRules & rules, Canvas & canvas)
{
  BoxPainter<VDimension> painter(canvas);
  // Between the first and last layers, the added neighbours have no mass, so all rows can be taken as one run.
  const std::size_t layer = Strides(slab.shape)[VDimension - 1];
  const std::size_t end = CountVoxels(slab.shape) - layer;
  for (std::size_t at = layer; at < end; at += hn::Lanes(df))
  {
    const Floats mass =
      hn::IfThenElseZero(hn::FirstN(df, std::min(end - at, hn::Lanes(df))), hn::LoadU(df, &slab.mass[at]));
    if (!hn::AllTrue(df, hn::Eq(mass, hn::Zero(df))))
    {
      Cells<VDimension>(slab, rules, at, mass).Deposit(rules, painter);
    }
  }
}

void
DepositCells(const CellSlab & slab, const CellRules & rules, Canvas & canvas)
{
  (slab.dimension == 2 ? DepositSlab<2> : DepositSlab<3>)(slab, rules, canvas);
}
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace itk::lot
{
HWY_EXPORT(DepositCells);

void
DepositCells(const CellSlab & slab, const CellRules & rules, Canvas & canvas)
{
  HWY_DYNAMIC_DISPATCH(DepositCells)(slab, rules, canvas);
}
} // namespace itk::lot
#endif
