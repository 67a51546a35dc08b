#ifndef lot_test_Support_h
#define lot_test_Support_h

#include "cohort/Cohort.h"
#include "grid/Density.h"
#include "grid/Geometry.h"

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <functional>

namespace itk::lot::test
{
/** Centred on the world's origin. */
Grid
MakeGrid(const Shape & size, const Triple & spacing = { 1, 1, 1 }, const Matrix3 & direction = Affine().linear);

/** About the z axis, and in 3D about the x axis too. */
Matrix3
Rotation(double angle, unsigned int dimension);

Raster
Paint(const Grid & grid, const std::function<double(const Triple &)> & valueAt);

/** The standard Gaussian, moved by the map. */
Raster
Gaussian(const Grid & grid, const Affine & map);
Raster
Blob(const Grid & grid, const Triple & centre, double width);

/** Random values, this share of which are zero. */
Raster
Noise(const Grid & grid, unsigned int seed, double zeros = 0);

Triple
CentreOfMass(const Density & density);

/** The root mean square, over the template's mass, of the distance from where the field sends a point to where the
 * map does. */
double
MapError(const Density & templateDensity, const std::vector<float> & field, const Affine & expected);

Scan
MakeScan(Raster image, const std::string & label = {}, const std::string & subject = {});

/** 24 x 24 images of bars that are "tall" or "wide" in turn, with random places, sizes and brightness. */
Cohort
MakeBars(std::size_t count, unsigned int seed);

/** Whether the work throws with a message that contains the text. */
testing::AssertionResult
FailsWith(const std::function<void()> & work, const std::string & text);

std::string
ReadBytes(const std::filesystem::path & path);
void
PutBytes(const std::filesystem::path & path, const std::string & bytes);

/** A test with a scratch folder. */
class FolderTest : public testing::Test
{
protected:
  FolderTest();
  ~FolderTest() override;

  std::string
  At(const std::string & name) const
  {
    return (m_Folder / name).string();
  }

private:
  std::filesystem::path m_Folder;
};
} // namespace itk::lot::test

#endif
