#ifndef lot_model_Traits_h
#define lot_model_Traits_h

#include "model/Grain.h"
#include "model/ValueCurve.h"
#include "statistics/Gaussian.h"

namespace itk::lot
{
/** What a natural sample has besides its map. */
struct Appearance
{
  static constexpr EigenIndex Length = 2 * ValueCurve::Knots + std::tuple_size_v<Grain>;

  ValueCurve values;
  Grain      grain{};

  static Appearance
  FromVector(const VectorXd & vector);

  VectorXd
  ToVector() const;
};

/** All that is drawn for a natural sample of a plane is one vector: the encoded columns that it can be given, then its
 * coordinates, and then its appearance. A plane from format 1 has none. */
struct Traits
{
  Gaussian distribution;
  /** These bound the members' own. */
  VectorXd lowest;
  VectorXd highest;
  /** Each column has a tangent vector: the change for one unit of it that the components do not span. */
  std::vector<float> effects;

  bool
  IsFitted() const
  {
    return distribution.mean.size() > 0;
  }
};
} // namespace itk::lot

#endif
