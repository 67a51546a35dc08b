#ifndef lot_cohort_Cohort_h
#define lot_cohort_Cohort_h

#include "base/Wording.h"
#include "cohort/Spelling.h"
#include "itkTransport/Options.h"
#include "itkTransport/Raster.h"

#include <map>
#include <memory>

namespace itk::lot
{
/** What is known of an image before its voxels are read. */
struct ImageHeader
{
  Grid grid;
  /** The unit of the values as DICOM spells it, such as BQML. Empty if the file does not say. */
  std::string unit{};
  /** The series that was taken from a DICOM folder of several. Otherwise empty. */
  std::string series{};
};

/** An image that is loaded only when it is needed. Threads may share one. */
class ImageProvider
{
public:
  virtual ~ImageProvider() = default;

  virtual ImageHeader
  GetHeader(const ReadOptions & options) const = 0;
  virtual Raster
  Load(const ReadOptions & options) const = 0;

  /** Empty if it is not in a file. */
  virtual std::string
  GetPath() const
  {
    return {};
  }

  /** Equal for two that read the same thing. */
  virtual std::string
  GetIdentity() const
  {
    return GetPath();
  }
};

std::shared_ptr<const ImageProvider>
HoldImage(Raster image, std::string unit = {});

/** The same image, whatever frames or conversion are asked for, and without a unit. */
std::shared_ptr<const ImageProvider>
TakeAsItIs(std::shared_ptr<const ImageProvider> image);

struct Scan
{
  /** The path as the user wrote it, or else the image's number. For messages and tables, never for a model. */
  std::string                          name;
  std::shared_ptr<const ImageProvider> image;
  std::string                          label{};
  std::string                          subject{};
  /** Optional, in the scan's own space. */
  std::shared_ptr<const ImageProvider> mask{};
  /** The scanner's resolution, or zero. */
  double fwhm{};
  /** All the cells of its row, by their headers in lower case. */
  std::map<std::string, std::string> covariates{};
  /** Its row in a table, or zero. */
  unsigned int line{};
  /** What is wrong with that row. It waits here so that all problems can be listed at once. */
  std::string problem{};
  /** Paths in its cells start here. */
  std::string folder{};

  /** For messages. */
  std::string
  Where() const
  {
    return line > 0 ? "row " + std::to_string(line) + " (" + name + ")" : name;
  }
};

using Cohort = std::vector<Scan>;
} // namespace itk::lot

#endif
