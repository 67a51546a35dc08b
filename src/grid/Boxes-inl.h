// Deposits upright boxes of mass on a canvas, one box in each lane.
#if defined(lot_grid_Boxes_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef lot_grid_Boxes_inl_h
#    undef lot_grid_Boxes_inl_h
#  else
#    define lot_grid_Boxes_inl_h
#  endif

#  include "grid/Canvas.h"
#  include "base/Wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
/** A box along one axis, in continuous indices that are whole at the voxels' edges. Its density is
 * 1 + 2 halfTilt (u - 1/2), as u runs from 0 to 1. */
struct Extent
{
  Floats low;
  Floats width;
  Floats inverseWidth;
  Floats halfTilt;
};

template <std::size_t VDimension>
struct Box
{
  std::array<Extent, VDimension> extents;
  Floats                         mass;
};

/** Each voxel takes the share of a box that it overlaps. Border voxels reach to infinity. */
template <std::size_t VDimension>
class BoxPainter
{
public:
  using Cluster = std::array<Box<VDimension>, 1 << VDimension>;

  explicit BoxPainter(Canvas & canvas)
    : m_Canvas(canvas)
  {
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      m_Shares[axis].resize((canvas.GetShape()[axis] + 1) * WidestVector);
    }
  }

  HWY_INLINE void
  Paint(const Box<VDimension> & box)
  {
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      const Extent & extent = box.extents[axis];
      const auto [first, count] = FindVoxels(axis, extent.low, extent.low + extent.width, box.mass);
      hn::StoreU(hn::ConvertTo(di, first), di, m_First[axis].data());
      hn::StoreU(hn::ConvertTo(di, count), di, m_Count[axis].data());
      FindShares(extent, first, count, axis == 0 ? box.mass : hn::Set(df, 1.0F), m_Shares[axis].data());
    }
    ForEachLaneWithMass(box.mass, [this](std::size_t lane) HWY_ATTR { PaintLane(lane); });
  }

  /** Boxes that lie close together are first summed on a patch, where all lanes can be worked on at once. */
  HWY_INLINE void
  Paint(const Cluster & boxes)
  {
    std::array<Floats, VDimension> corner;
    std::array<int, VDimension>    sides{};
    for (std::size_t axis = 0; axis < VDimension; ++axis)
    {
      Floats low = boxes[0].extents[axis].low;
      Floats high = low;
      for (const Box<VDimension> & box : boxes)
      {
        low = hn::Min(low, box.extents[axis].low);
        high = hn::Max(high, box.extents[axis].low + box.extents[axis].width);
      }
      const auto [first, count] = FindVoxels(axis, low, high, boxes[0].mass);
      sides[axis] = static_cast<int>(hn::GetLane(hn::MaxOfLanes(df, count)));
      corner[axis] =
        hn::Min(first, hn::Set(df, static_cast<float>(static_cast<int>(m_Canvas.GetShape()[axis]) - sides[axis])));
      hn::StoreU(hn::ConvertTo(di, corner[axis]), di, m_First[axis].data());
    }
    if (*std::max_element(sides.begin(), sides.end()) > PatchSide)
    {
      for (const Box<VDimension> & box : boxes)
      {
        Paint(box);
      }
      return;
    }
    FillPatch(boxes, corner, sides);
    ForEachLaneWithMass(boxes[0].mass, [&](std::size_t lane) HWY_ATTR { AddPatch(lane, sides); });
  }

private:
  static constexpr int PatchSide = 8;

  template <typename TWork>
  static HWY_INLINE void
  ForEachLaneWithMass(Floats mass, const TWork & work)
  {
    std::array<float, WidestVector> masses;
    hn::StoreU(mass, df, masses.data());
    for (std::size_t lane = 0; lane < hn::Lanes(df); ++lane)
    {
      if (masses[lane] != 0)
      {
        work(lane);
      }
    }
  }

  /** The first voxel that a stretch touches, and how many. */
  HWY_INLINE std::pair<Floats, Floats>
             FindVoxels(std::size_t axis, Floats low, Floats high, Floats mass) const
  {
    const Floats lastVoxel = hn::Set(df, static_cast<float>(m_Canvas.GetShape()[axis] - 1));
    const Floats first = hn::Clamp(hn::Floor(low), hn::Zero(df), lastVoxel);
    const Floats last = hn::Clamp(hn::Floor(high), first, lastVoxel);
    return { first, hn::IfThenZeroElse(hn::Eq(mass, hn::Zero(df)), last - first) + hn::Set(df, 1.0F) };
  }

  /** Writes a vector for each step from the first voxel, and at least two, so that the common case needs no loop. The
   * last of `count` voxels takes all that is left. */
  static HWY_INLINE void
  FindShares(const Extent & extent, Floats first, Floats count, Floats scale, float * shares)
  {
    const Floats one = hn::Set(df, 1.0F);
    const Floats start = first - extent.low;
    Floats       taken = hn::Zero(df);
    Floats       below = hn::Zero(df);
    for (std::size_t step = 0; step < 2 || !hn::AllFalse(df, hn::Lt(taken, count)); ++step)
    {
      taken += one;
      const Floats u =
        hn::IfThenElse(hn::Lt(taken, count), hn::Clamp((start + taken) * extent.inverseWidth, hn::Zero(df), one), one);
      const Floats cumulative = hn::Max(hn::MulAdd(extent.halfTilt * u, u - one, u), below);
      hn::StoreU(scale * (cumulative - below), df, shares + step * WidestVector);
      below = cumulative;
    }
  }

  HWY_INLINE void
  FillPatch(const Cluster &                        boxes,
            const std::array<Floats, VDimension> & corner,
            const std::array<int, VDimension> &    sides)
  {
    constexpr std::size_t count = std::tuple_size_v<Cluster>;
    HWY_ALIGN std::array<std::array<std::array<float, PatchSide * WidestVector>, VDimension>, count> shares;
    for (std::size_t box = 0; box < count; ++box)
    {
      for (std::size_t axis = 0; axis < VDimension; ++axis)
      {
        const Floats side = hn::Set(df, static_cast<float>(sides[axis]));
        const Floats scale = axis == 0 ? boxes[box].mass : hn::Set(df, 1.0F);
        FindShares(boxes[box].extents[axis], corner[axis], side, scale, shares[box][axis].data());
      }
    }
    const auto share = [&](std::size_t box, std::size_t axis, int step)
                         HWY_ATTR { return hn::LoadU(df, &shares[box][axis][step * WidestVector]); };
    float *    patch = m_Patch.data();
    for (int layer = 0; layer < sides.back(); ++layer)
    {
      for (int y = 0; y < (VDimension == 3 ? sides[1] : 1); ++y)
      {
        std::array<Floats, count> weights;
        for (std::size_t box = 0; box < count; ++box)
        {
          weights[box] = VDimension == 3 ? share(box, VDimension - 1, layer) * share(box, 1, y) : share(box, 1, layer);
        }
        for (int x = 0; x < sides[0]; ++x, patch += WidestVector)
        {
          Floats sum = hn::Zero(df);
          for (std::size_t box = 0; box < count; ++box)
          {
            sum = hn::MulAdd(weights[box], share(box, 0, x), sum);
          }
          hn::StoreU(sum, df, patch);
        }
      }
    }
  }

  HWY_INLINE float *
  FindCorner(std::size_t lane, int layer)
  {
    return m_Canvas.GetLayer(m_First.back()[lane] + layer) + m_First[0][lane] +
           (VDimension == 3 ? m_First[1][lane] * m_Canvas.GetRowStride() : 0);
  }

  HWY_INLINE void
  AddPatch(std::size_t lane, const std::array<int, VDimension> & sides)
  {
    const float * patch = &m_Patch[lane];
    for (int layer = 0; layer < sides.back(); ++layer)
    {
      float * row = FindCorner(lane, layer);
      for (int y = 0; y < (VDimension == 3 ? sides[1] : 1); ++y, row += m_Canvas.GetRowStride())
      {
        for (int x = 0; x < sides[0]; ++x, patch += WidestVector)
        {
          row[x] += *patch;
        }
      }
    }
  }

  HWY_INLINE void
  PaintLane(std::size_t lane)
  {
    constexpr std::size_t last = VDimension - 1;
    const auto        share = [&](std::size_t axis, int step) { return m_Shares[axis][step * WidestVector + lane]; };
    const std::size_t stride = m_Canvas.GetRowStride();

    const int   columns = m_Count[0][lane];
    const float left = share(0, 0);
    const float right = share(0, 1);
    const auto  paintRow = [&](float * row, float weight) {
      row[0] += weight * left;
      row[1] += weight * right;
      for (int x = 2; x < columns; ++x)
      {
        row[x] += weight * share(0, x);
      }
    };
    const auto paintLayer = [&](int step) {
      float *     row = FindCorner(lane, step);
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
  std::vector<float> m_Patch = std::vector<float>(PatchSide * PatchSide * PatchSide * WidestVector);
};
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
