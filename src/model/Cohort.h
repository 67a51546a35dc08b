#ifndef lot_model_Cohort_h
#define lot_model_Cohort_h

#include "itkTransportRaster.h"

#include <map>
#include <memory>
#include <string>

namespace itk::lot
{
/** An image that is loaded only when it is needed. Threads may share one. */
class ImageProvider
{
public:
  virtual ~ImageProvider() = default;

  /** Reads no more than the header. */
  virtual Grid
  GetGrid() const = 0;
  virtual Raster
  Load() const = 0;
};

std::shared_ptr<const ImageProvider>
HoldImage(Raster image);

struct Scan
{
  /** The path as the user wrote it, or else the image's number. For messages and tables, never for a model. */
  std::string                          name;
  std::shared_ptr<const ImageProvider> image;
  std::string                          label{};
  std::string                          subject{};
  std::map<std::string, std::string>   covariates{};
};

using Cohort = std::vector<Scan>;

/** A cohort's classes. An unlabelled cohort has one, whose label is empty. */
struct Classes
{
  /** Sorted. */
  std::vector<std::string> labels;
  std::vector<std::size_t> ofRow;
};

/** Throws if only some scans have a label. */
Classes
FindClasses(const Cohort & cohort);

/** Separated by commas, and cut short if there are many. */
std::string
ListNames(const std::vector<std::string> & names);
} // namespace itk::lot

#endif
