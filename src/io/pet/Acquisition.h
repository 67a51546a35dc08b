#ifndef lot_io_pet_Acquisition_h
#define lot_io_pet_Acquisition_h

#include <vector>

namespace itk::lot
{
/** What a scan's files say of how it was taken. Nothing is looked up until it is asked for, so a fault in one field
 * matters only to those who need that field. Each function throws, naming the field, if it cannot answer.
 *
 * Each list has an entry for each frame or, frame by frame, for each slice. Times are in seconds. */
class Acquisition
{
public:
  virtual ~Acquisition() = default;

  /** The list is empty if the files give no durations. */
  virtual std::vector<double>
  GetDurations() const = 0;

  /** They count from the injection. If this answers, there are durations too. */
  virtual std::vector<double>
  GetStarts() const = 0;

  /** They turn the values into SUV by body weight. */
  virtual std::vector<double>
  GetSuvFactors() const = 0;
};
} // namespace itk::lot

#endif
