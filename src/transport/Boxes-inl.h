// Deposits upright boxes of mass on a canvas, one box in each lane.
#if defined(lot_transport_Boxes_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef lot_transport_Boxes_inl_h
#    undef lot_transport_Boxes_inl_h
#  else
#    define lot_transport_Boxes_inl_h
#  endif

#  include "transport/Canvas.h"
#  include "transport/Wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
/** A box along one axis, in continuous indices. Its density is 1 + tilt * (u - 1/2), as u runs from 0 to 1. */
struct Extent
{
  Floats centre;
  Floats width;
  Floats tilt;
};

/** Each voxel takes the share of a box that it overlaps. Border voxels reach to infinity. */
template <std::size_t VDimension>
class BoxPainter
{
public:
  explicit BoxPainter(Canvas & canvas)
    : m_Canvas(canvas)
  {
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      m_Shares[axis].resize((canvas.GetShape()[axis] + 1) * WidestVector);
    }
  }

  HWY_INLINE void
  Paint(const std::array<Extent, VDimension> & extents, Floats mass)
  {
    const auto hasMass = hn::Ne(mass, hn::Zero(df));
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      FindShares(axis, extents[axis], axis == 0 ? mass : hn::Set(df, 1.0F), hasMass);
    }
    std::array<float, WidestVector> masses;
    hn::StoreU(mass, df, masses.data());
    for (std::size_t lane = 0; lane < hn::Lanes(df); ++lane)
    {
      if (masses[lane] != 0)
      {
        PaintLane(lane);
      }
    }
  }

private:
  /** Finds at least two shares, so that the common case needs no loop. */
  HWY_INLINE void
  FindShares(std::size_t axis, const Extent & extent, Floats scale, hn::Mask<FloatTag> hasMass)
  {
    const Floats zero = hn::Zero(df);
    const Floats one = hn::Set(df, 1.0F);
    const Floats half = hn::Set(df, 0.5F);
    const Floats lastVoxel = hn::Set(df, static_cast<float>(m_Canvas.GetShape()[axis] - 1));
    const Floats low = hn::NegMulAdd(half, extent.width, extent.centre + half);
    const Floats first = hn::Clamp(hn::Floor(low), zero, lastVoxel);
    const Floats last = hn::IfThenElse(hasMass, hn::Clamp(hn::Floor(low + extent.width), first, lastVoxel), first);
    hn::StoreU(hn::ConvertTo(di, first), di, m_First[axis].data());
    hn::StoreU(hn::ConvertTo(di, last - first + one), di, m_Count[axis].data());

    const Floats perVoxel = one / hn::Max(extent.width, hn::Set(df, 1e-20F));
    const Floats halfTilt = hn::Clamp(half * extent.tilt, hn::Neg(one), one);
    Floats       edge = first;
    Floats       below = zero;
    for (std::size_t step = 0; step < 2 || !hn::AllTrue(df, hn::Gt(edge, last)); ++step)
    {
      edge += one;
      const Floats u = hn::IfThenElse(hn::Gt(edge, last), one, hn::Min((edge - low) * perVoxel, one));
      const Floats cumulative = hn::Max(hn::MulAdd(halfTilt * u, u - one, u), below);
      hn::StoreU(scale * (cumulative - below), df, &m_Shares[axis][step * WidestVector]);
      below = cumulative;
    }
  }

  HWY_INLINE void
  PaintLane(std::size_t lane)
  {
    constexpr std::size_t last = VDimension - 1;
    const auto        share = [&](std::size_t axis, int step) { return m_Shares[axis][step * WidestVector + lane]; };
    const std::size_t stride = m_Canvas.GetRowStride();
    const std::size_t corner = m_First[0][lane] + (VDimension == 3 ? m_First[1][lane] * stride : 0);
    const int         columns = m_Count[0][lane];
    const float       left = share(0, 0);
    const float       right = share(0, 1);
    const auto        paintRow = [&](float * row, float weight) {
      row[0] += weight * left;
      row[1] += weight * right;
      for (int x = 2; x < columns; ++x)
      {
        row[x] += weight * share(0, x);
      }
    };
    const auto paintLayer = [&](int step) {
      float *     row = m_Canvas.GetLayer(m_First[last][lane] + step) + corner;
      const float weight = share(last, step);
      if constexpr (VDimension == 2)
      {
        paintRow(row, weight);
      }
      else
      {
        paintRow(row, weight * share(1, 0));
        paintRow(row + stride, weight * share(1, 1));
        for (int y = 2; y < m_Count[1][lane]; ++y)
        {
          paintRow(row + y * stride, weight * share(1, y));
        }
      }
    };
    paintLayer(0);
    paintLayer(1);
    for (int step = 2; step < m_Count[last][lane]; ++step)
    {
      paintLayer(step);
    }
  }

  Canvas &                                                       m_Canvas;
  std::array<std::array<std::int32_t, WidestVector>, VDimension> m_First{};
  std::array<std::array<std::int32_t, WidestVector>, VDimension> m_Count{};
  /** At step * WidestVector + lane. Those along x carry the mass. */
  std::array<std::vector<float>, VDimension> m_Shares;
};
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
