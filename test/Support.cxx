#include "Support.h"

#include "base/Error.h"
#include "statistics/Random.h"

#include <fstream>

namespace itk::lot::test
{
Grid
MakeGrid(const Shape & size, const Triple & spacing, const Matrix3 & direction)
{
  Grid         grid{ size[2] > 1 ? 3U : 2U, size, spacing, {}, direction };
  const Triple sides = ToPoint(size);
  grid.origin = IndexToWorld(grid)({ (1 - sides[0]) / 2, (1 - sides[1]) / 2, (1 - sides[2]) / 2 });
  return grid;
}

Matrix3
Rotation(double angle, unsigned int dimension)
{
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  const Affine aboutZ{ { { { c, -s, 0 }, { s, c, 0 }, { 0, 0, 1 } } }, {} };
  const Affine aboutX{ { { { 1, 0, 0 }, { 0, c, -s }, { 0, s, c } } }, {} };
  return dimension == 2 ? aboutZ.linear : Compose(aboutX, aboutZ).linear;
}

Raster
Paint(const Grid & grid, const std::function<double(const Triple &)> & valueAt)
{
  Raster       image{ grid, {} };
  const Affine toWorld = IndexToWorld(grid);
  ForEachVoxel(grid.size, [&](std::size_t, const Shape & index) {
    image.values.push_back(static_cast<float>(valueAt(toWorld(ToPoint(index)))));
  });
  return image;
}

Raster
Gaussian(const Grid & grid, const Affine & map)
{
  return Paint(grid, [inverse = Invert(map)](const Triple & point) {
    const Triple z = inverse(point);
    return std::exp(-(z[0] * z[0] + z[1] * z[1] + z[2] * z[2]) / 2);
  });
}

Raster
Blob(const Grid & grid, const Triple & centre, double width)
{
  return Gaussian(grid, { { { { width, 0, 0 }, { 0, width, 0 }, { 0, 0, width } } }, centre });
}

Raster
Noise(const Grid & grid, unsigned int seed, double zeros)
{
  Random random(seed, 0);
  Raster image = Paint(grid, [&](const Triple &) { return random.Uniform() < zeros ? 0 : random.Uniform(); });
  image.values[random.Below(image.values.size())] = 1;
  return image;
}

Triple
CentreOfMass(const Density & density)
{
  Triple centre{};
  ForEachVoxel(density.grid.size, [&](std::size_t voxel, const Shape & index) {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      centre[axis] += density.mass[voxel] * ToPoint(index)[axis];
    }
  });
  return IndexToWorld(density.grid)(centre);
}

double
MapError(const Density & templateDensity, const std::vector<float> & field, const Affine & expected)
{
  const Affine toWorld = IndexToWorld(templateDensity.grid);
  double       sum = 0;
  ForEachVoxel(templateDensity.grid.size, [&](std::size_t voxel, const Shape & index) {
    const Triple point = toWorld(ToPoint(index));
    for (std::size_t axis = 0; axis < templateDensity.grid.dimension; ++axis)
    {
      sum += templateDensity.mass[voxel] *
             std::pow(point[axis] + field[axis * templateDensity.mass.size() + voxel] - expected(point)[axis], 2);
    }
  });
  return std::sqrt(sum);
}

Scan
MakeScan(Raster image, const std::string & label, const std::string & subject)
{
  return { "scan", HoldImage(std::move(image)), label, subject };
}

Cohort
MakeBars(std::size_t count, unsigned int seed)
{
  Cohort cohort;
  for (std::size_t row = 0; row < count; ++row)
  {
    Random random(seed, row);
    Affine map{ Affine().linear, { random.Normal(), random.Normal(), 0 } };
    map.linear[row % 2][row % 2] = 1.6 + 0.1 * random.Normal();
    map.linear[1 - row % 2][1 - row % 2] = 3 + 0.2 * random.Normal();
    Raster     image = Gaussian(MakeGrid({ 24, 24, 1 }), map);
    const auto brightness = static_cast<float>(100 * std::exp(0.1 * random.Normal()));
    for (float & value : image.values)
    {
      value *= brightness;
    }
    cohort.push_back(MakeScan(image, row % 2 == 0 ? "tall" : "wide"));
  }
  return cohort;
}

testing::AssertionResult
FailsWith(const std::function<void()> & work, const std::string & text)
{
  try
  {
    work();
  }
  catch (const std::exception & error)
  {
    return testing::AssertionResult(Explain(error).contains(text)) << "the message is: " << Explain(error);
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

std::string
ReadBytes(const std::filesystem::path & path)
{
  std::ifstream file(path, std::ios::binary);
  return { std::istreambuf_iterator<char>(file), {} };
}

void
PutBytes(const std::filesystem::path & path, const std::string & bytes)
{
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

FolderTest::FolderTest()
  : m_Folder(std::filesystem::temp_directory_path() / Text("itk-lot-test-", std::random_device()()))
{
  std::filesystem::create_directories(m_Folder);
}

FolderTest::~FolderTest()
{
  std::filesystem::remove_all(m_Folder);
}
} // namespace itk::lot::test
