#ifndef lot_transport_smooth_QuasiNewton_h
#define lot_transport_smooth_QuasiNewton_h

#include "base/Buffer.h"
#include "base/Execution.h"

#include <array>
#include <deque>
#include <vector>

namespace itk::lot
{
/** A gradient, and the step against it that the preconditioner suggests. */
struct Slope
{
  Buffer<float> gradient;
  Buffer<float> guess;
};

/** Search directions by L-BFGS (Nocedal, 1980).
 *
 * It combines past guesses where the textbook would precondition a combination of gradients, so nothing is divided
 * by a tiny mass. The two loops run on inner products alone, and each direction takes two passes over memory. */
class QuasiNewton
{
public:
  /** How many steps are remembered. Each takes three floats for each voxel. */
  static constexpr std::size_t ShortMemory = 4;
  static constexpr std::size_t LongMemory = 16;

  void
  Reset(std::size_t memory);

  /** Writes the direction to be subtracted, and returns its inner product with the gradient. */
  double
  FindDirection(const Slope & slope, Buffer<float> & direction, const Execution & execution);

  /** Learns from having subtracted length * direction. Leaves scratch memory in `direction` and `before`. */
  void
  Record(Buffer<float> & direction, double length, Slope & before, const Slope & after, const Execution & execution);

private:
  /** The step is -length * direction. The arrays of inner products count this entry and then the later ones. */
  struct Entry
  {
    Buffer<float> direction;
    double        length{};
    /** How the gradient (y) and the guess (z) fell along the step (s). */
    Slope               fall;
    std::vector<double> stepDotY;
    std::vector<double> yDotZ;
    std::vector<double> zDotY;
    /** With the latest gradient and guess. */
    double stepDotGradient{};
    double yDotGuess{};
  };

  void
  ForgetOldest();

  std::size_t        m_Memory{ ShortMemory };
  std::deque<Entry>  m_History;
  std::vector<Entry> m_Spare;
};
} // namespace itk::lot

#endif
