#include "report/ChangePage.h"

#include "base/Text.h"
#include "grid/Geometry.h"
#include "io/ChangeFiles.h"
#include "report/Svg.h"
#include "study/change/Spots.h"

namespace itk::lot
{
namespace
{
/** This keeps the highest value along each line of sight. A 2D image is shown as it is. */
class MaximumProjection
{
public:
  explicit MaximumProjection(const Grid & grid)
    : m_IsVolume(grid.dimension == 3)
  {
    // Pixels are as long as the voxels that lie along them, so that none is left empty.
    Grid lattice{ grid.dimension };
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      const Triple step = IndexToWorld(grid).linear[axis];
      lattice.spacing[axis] = std::abs(step[0]) + std::abs(step[1]) + std::abs(step[2]);
    }
    m_World = Covering(grid, lattice);
  }

  double
  GetAspect() const
  {
    return ToPoint(m_World.size)[GetUpright()] * m_World.spacing[GetUpright()] /
           (ToPoint(m_World.size)[0] * m_World.spacing[0]);
  }

  void
  Draw(Svg & svg, const Box & box, const Raster & scan, double top) const
  {
    const Shape         shape{ m_World.size[0], m_World.size[GetUpright()], 1 };
    const Affine        toLattice = IndexToIndex(scan.grid, m_World);
    std::vector<Colour> pixels(CountVoxels(shape), { 255, 255, 255 });
    ForEachVoxel(scan.grid.size, [&](std::size_t voxel, const Shape & index) {
      if (const auto pixel = FindNearestVoxel(shape, Flatten(toLattice(ToPoint(index)))))
      {
        const auto grey = static_cast<std::uint8_t>(255 * std::max(0.0, 1 - scan.values[voxel] / top));
        pixels[*pixel].fill(std::min(grey, pixels[*pixel][0]));
      }
    });
    svg.AddPixels(box, shape[0], pixels);
    if (m_IsVolume)
    {
      svg.AddText(box.x + 3, box.y + 13, "R", "start", "#b07800");
      svg.AddText(box.x + box.width - 3, box.y + 13, "L", "end", "#b07800");
    }
  }

  void
  Mark(Svg & svg, const Box & box, const Triple & point, double label) const
  {
    const Triple pixel = Flatten(Invert(IndexToWorld(m_World))(point));
    const double x = box.x + box.width * (pixel[0] + 0.5) / ToPoint(m_World.size)[0];
    const double y = box.y + box.height * (pixel[1] + 0.5) / ToPoint(m_World.size)[GetUpright()];
    svg.AddLine({ x, x + 14 }, { y, y - 10 }, "#f03030", 1.5);
    svg.AddText(x + 16, y - 8, Text(std::llround(label)), "start", "#f03030");
  }

private:
  std::size_t
  GetUpright() const
  {
    return m_IsVolume ? 2 : 1;
  }

  Triple
  Flatten(const Triple & index) const
  {
    return { index[0], m_IsVolume ? ToPoint(m_World.size)[2] - 1 - index[2] : index[1], 0 };
  }

  bool m_IsVolume;
  Grid m_World;
};
} // namespace

Figure
DrawProjections(const Change & change)
{
  constexpr double        widest = 380;
  constexpr double        tallest = 520;
  constexpr double        gap = 40;
  constexpr double        titleHeight = 22;
  const MaximumProjection projection(change.scans[0].grid);
  const double            width = std::min(widest, tallest / projection.GetAspect());

  // Black is a typical lesion's peak, since the hottest is often the bladder.
  std::vector<float> peaks;
  for (const LesionChange & lesion : change.lesions)
  {
    peaks.push_back(static_cast<float>(
      std::max(lesion.before.peak + lesion.before.background, lesion.after.peak + lesion.after.background)));
  }
  const double top = std::max(Median(peaks), std::numeric_limits<float>::min());

  Svg svg;
  Box box{ 0, titleHeight, width, width * projection.GetAspect() };
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    svg.AddText(box.x + width / 2, 15, scan == 0 ? "before" : "after");
    projection.Draw(svg, box, change.scans[scan], top);
    for (const LesionChange & lesion : change.lesions)
    {
      if (const Triple & centroid = (scan == 0 ? lesion.before : lesion.after).centroid; !std::isnan(centroid[0]))
      {
        projection.Mark(svg, box, centroid, lesion.label);
      }
    }
    box.x += width + gap;
  }
  return { "overview",
           Text(change.scans[0].grid.dimension == 3 ? "Maximum projections, seen from the front" : "Both scans",
                ", with each lesion's centroid. Black is ",
                Rounded(top),
                " or more."),
           svg.Finish(box.x, titleHeight + box.height),
           TabulateLesions(change) };
}
} // namespace itk::lot
