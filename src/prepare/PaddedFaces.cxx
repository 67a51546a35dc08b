#include "prepare/PaddedFaces.h"

#include "itk_eigen.h"
#include ITK_EIGEN(Cholesky)

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** The voxels of a digitised plane lie within half a voxel of it, and this allows for the error of its fit. */
constexpr double Flatness = 0.75;

/** What a face must be like to be told from the side of an object. */
struct FaceLimits
{
  /** In voxels, unless it spans the grid. */
  double leastArea;
  /** Its area over that of the section three voxels deeper. For a ball, that is about 0.35, and for a disc 0.6. */
  double leastAreaRatio;
};
constexpr FaceLimits PlanarLimits{ 24, 0.9 };
constexpr FaceLimits SolidLimits{ 144, 0.5 };

/** The surface of an image as seen from one side, on a sample of the lines along an axis. */
class Relief
{
public:
  Relief(const Raster & image, std::size_t axis, bool isFromEnd)
    : m_Image(image)
    , m_Axis(axis)
    , m_IsFromEnd(isFromEnd)
    , m_Across{ (axis + 1) % 3, (axis + 2) % 3 }
    , m_Length(static_cast<int>(image.grid.size[axis]))
    , m_Limits(image.grid.dimension == 3 ? SolidLimits : PlanarLimits)
  {
    const Shape &     size = image.grid.size;
    const std::size_t mostLines = image.grid.dimension == 3 ? 32 : 400;
    m_Step = (std::max(size[m_Across[0]], size[m_Across[1]]) + mostLines - 1) / mostLines;
    for (std::size_t v = 0; v < size[m_Across[1]]; v += m_Step)
    {
      for (std::size_t u = 0; u < size[m_Across[0]]; u += m_Step)
      {
        Line line{ { 1, static_cast<double>(u), static_cast<double>(v) },
                   u * Strides(size)[m_Across[0]] + v * Strides(size)[m_Across[1]] };
        while (line.zeros < m_Length && !(std::abs(ValueAt(line, line.zeros)) > 0))
        {
          ++line.zeros;
        }
        if (line.zeros < m_Length)
        {
          m_Lines.push_back(line);
        }
      }
    }
  }

  std::optional<Face>
  FindFace(double leastMass) const
  {
    const std::optional<Plane> plane = FindSupportingPlane();
    if (!plane || !IsFlat(*plane) || IsBinary(*plane))
    {
      return std::nullopt;
    }
    std::array<double, 5> layers{};
    for (std::size_t depth = 0; depth < layers.size(); ++depth)
    {
      layers[depth] = SumLayer(*plane, static_cast<int>(depth));
    }
    // Interpolation leaves the first layers of a resliced scan dimmer than the trend of the next two.
    std::size_t ramp = plane->tail<2>().isZero(1e-3) ? 0 : 1;
    while (ramp + 2 < layers.size() &&
           layers[ramp] < 0.95 * layers[ramp + 1] * std::min(1.0, layers[ramp + 1] / layers[ramp + 2]))
    {
      ++ramp;
    }
    const bool fadesOut = layers[ramp] < layers.back() / 3 || layers[ramp] * GetLineArea() <= leastMass;
    if (fadesOut || layers.back() == 0)
    {
      return std::nullopt;
    }
    Face face{ {}, (m_IsFromEnd ? m_Length - 1 : 0) + 0.5 - (*plane)(0), static_cast<double>(ramp) };
    face.normal[m_Axis] = m_IsFromEnd ? -1 : 1;
    face.normal[m_Across[0]] = -(*plane)(1);
    face.normal[m_Across[1]] = -(*plane)(2);
    return face;
  }

private:
  /** Its product with a line's place is the number of zeros that it expects on that line. */
  using Plane = Eigen::Vector3d;

  struct Line
  {
    /** One, and the two indices across the axis. */
    Eigen::Vector3d place;
    std::size_t     offset{};
    /** How many zeros come before the first value. */
    int zeros{};

    double
    DepthBelow(const Plane & plane) const
    {
      return zeros - plane.dot(place);
    }
  };

  float
  ValueAt(const Line & line, int step) const
  {
    const auto index = static_cast<std::size_t>(m_IsFromEnd ? m_Length - 1 - step : step);
    return m_Image.values[line.offset + index * Strides(m_Image.grid.size)[m_Axis]];
  }

  /** How many lines of the image each sampled line stands for. */
  double
  GetLineArea() const
  {
    return std::pow(m_Step, m_Image.grid.dimension - 1);
  }

  template <typename TCondition>
  double
  CountLines(const TCondition & condition) const
  {
    return static_cast<double>(std::count_if(m_Lines.begin(), m_Lines.end(), condition));
  }

  /** Fits by least squares to those lines that start with zeros and meet the condition. */
  template <typename TCondition>
  Plane
  FitPlane(const TCondition & condition) const
  {
    // The ridge makes a slope zero where the lines do not fix it.
    Eigen::Matrix3d products = 1e-9 * Eigen::Vector3d(1, 1e3, 1e3).asDiagonal().toDenseMatrix();
    Eigen::Vector3d sums = Eigen::Vector3d::Zero();
    for (const Line & line : m_Lines)
    {
      if (line.zeros > 0 && condition(line))
      {
        products += line.place * line.place.transpose();
        sums += line.zeros * line.place;
      }
    }
    return products.ldlt().solve(sums);
  }

  /** The plane that touches the most lines and has nothing beyond it, if that is wide enough for a face. */
  std::optional<Plane>
  FindSupportingPlane() const
  {
    constexpr std::size_t seeds = 24;
    constexpr int         refinements = 4;
    constexpr double      strayShare = 0.005;
    std::optional<Plane>  best;
    const Shape &         size = m_Image.grid.size;
    const auto            gridArea = static_cast<double>(size[m_Across[0]] * size[m_Across[1]]);
    double                most = std::min(m_Limits.leastArea, gridArea) / GetLineArea();
    for (std::size_t seed = 0; seed < seeds && static_cast<double>(m_Lines.size()) >= most; ++seed)
    {
      // Steps of the golden ratio spread the seeds over both directions.
      const Line & start = m_Lines[static_cast<std::size_t>(std::fmod(0.5 + 0.618034 * static_cast<double>(seed), 1) *
                                                            static_cast<double>(m_Lines.size()))];
      if (start.zeros == 0 || (best && std::abs(start.DepthBelow(*best)) <= Flatness))
      {
        continue;
      }
      const double radius = 4.0 * static_cast<double>(m_Step);
      Plane        plane = FitPlane([&](const Line & line) {
        return (line.place - start.place).squaredNorm() <= radius * radius &&
               std::abs(line.zeros - start.zeros) <= (line.place - start.place).norm();
      });
      const auto   touches = [&plane](const Line & line) {
        return line.zeros > 0 && std::abs(line.DepthBelow(plane)) <= Flatness;
      };
      for (int refinement = 0; refinement < refinements; ++refinement)
      {
        plane = FitPlane(touches);
      }
      const double touched = CountLines(touches);
      if (touched >= most && plane.tail<2>().norm() <= 1 &&
          CountLines([&](const Line & line) { return line.DepthBelow(plane) < -2 * Flatness; }) <= strayShare * touched)
      {
        most = touched;
        best = plane;
      }
    }
    return best;
  }

  /** A round object touches a plane too, but its sections then widen quickly. */
  bool
  IsFlat(const Plane & plane) const
  {
    const auto measureArea = [&](double depth) {
      return CountLines([&](const Line & line) { return line.DepthBelow(plane) <= depth; });
    };
    return measureArea(Flatness) >= m_Limits.leastAreaRatio * measureArea(Flatness + 3);
  }

  /** A drawn shape or a segmentation has one value, and no field of view. */
  bool
  IsBinary(const Plane & plane) const
  {
    std::optional<float> only;
    return std::ranges::all_of(m_Lines, [&](const Line & line) {
      const float value = ValueAt(line, line.zeros);
      return line.DepthBelow(plane) > Flatness || value == only.emplace(only.value_or(value));
    });
  }

  double
  SumLayer(const Plane & plane, int depth) const
  {
    double sum = 0;
    for (const Line & line : m_Lines)
    {
      const auto step = static_cast<int>(std::lround(plane.dot(line.place))) + depth;
      sum += step >= 0 && step < m_Length ? std::max(0.0F, ValueAt(line, step)) : 0;
    }
    return sum;
  }

  const Raster &             m_Image;
  std::size_t                m_Axis;
  bool                       m_IsFromEnd;
  std::array<std::size_t, 2> m_Across;
  int                        m_Length;
  FaceLimits                 m_Limits;
  std::size_t                m_Step{};
  /** Those that hold a value. */
  std::vector<Line> m_Lines;
};
} // namespace

Face
Face::PullBack(const Affine & toPresent) const
{
  Face face{ {}, Depth(toPresent.offset), ramp };
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    for (std::size_t row = 0; row < 3; ++row)
    {
      face.normal[axis] += normal[row] * toPresent.linear[row][axis];
    }
  }
  return face;
}

std::pair<std::size_t, std::size_t>
Face::FindCoveredRun(const Shape & line, std::size_t length) const
{
  const double voxelDepth = std::abs(normal[0]) + std::abs(normal[1]) + std::abs(normal[2]);
  const double spare = Depth(ToPoint(line)) - ramp - voxelDepth * (0.5 - LackingShare);
  const auto   limit = [length](double x) {
    return static_cast<std::size_t>(std::clamp(x, 0.0, static_cast<double>(length)));
  };
  if (normal[0] == 0)
  {
    return { 0, spare >= 0 ? length : 0 };
  }
  const double crossing = -spare / normal[0];
  return normal[0] > 0 ? std::pair(limit(std::ceil(crossing)), length)
                       : std::pair(std::size_t{}, limit(std::floor(crossing) + 1));
}

std::vector<Face>
FindPaddedFaces(const Raster & image, const Triple & leastMass)
{
  std::vector<Face> faces;
  for (std::size_t axis = 0; axis < image.grid.dimension; ++axis)
  {
    for (const bool isFromEnd : { false, true })
    {
      if (const std::optional<Face> face = Relief(image, axis, isFromEnd).FindFace(leastMass[axis]))
      {
        faces.push_back(*face);
      }
    }
  }
  return faces;
}
} // namespace itk::lot
