#ifndef lot_model_Encoder_h
#define lot_model_Encoder_h

#include "itkTransport/Sample.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** Finds the code that decodes most nearly to an image. The model must outlive it. Threads may share one. */
class Encoder
{
public:
  /** It chooses among these planes. */
  Encoder(const MixtureModel & model, Rows planes, const Execution & execution);

  /** For a prepared image. */
  Code
  Encode(const Density & density, const Execution & execution) const;

private:
  const MixtureModel &                 m_Model;
  Rows                                 m_Planes;
  std::vector<TangentSpace::Logarithm> m_Logarithms;
};
} // namespace itk::lot

#endif
