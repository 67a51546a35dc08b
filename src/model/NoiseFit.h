#ifndef lot_model_NoiseFit_h
#define lot_model_NoiseFit_h

#include "model/PlaneFit.h"
#include "model/Variation.h"
#include "statistics/Grouping.h"

namespace itk::lot
{
/** The mean squares of a field over an image, and of its slope along one axis. */
struct Roughness
{
  double square{};
  double squaredSlope{};

  /** Scales the field down, if its root mean square is larger. */
  void
  LimitTo(double size)
  {
    if (square > size * size)
    {
      squaredSlope *= size * size / square;
      square = size * size;
    }
  }
};

/** What is left of one held-out scan by the plane that the other subjects give. All are mean squares for one axis. */
struct Residual
{
  double    shift{};
  double    strain{};
  Roughness displacement;
  Roughness logGrowth;
};

/** Holds out each of the chosen members, with its subject, from a fit of this many components. */
std::vector<Residual>
FindResiduals(const Embedding & embedding,
              const Members &   members,
              const Rows &      chosen,
              const MapStore &  store,
              const Grouping &  subjects,
              std::size_t       components,
              const Execution & execution);

NoiseModel
PoolResiduals(const std::vector<Residual> & residuals, const Grid & grid);
} // namespace itk::lot

#endif
