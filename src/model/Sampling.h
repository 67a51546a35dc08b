#ifndef lot_model_Sampling_h
#define lot_model_Sampling_h

#include "itkTransport/Sample.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** Draws the numbered sample of a seed, from the whole mixture or, given a label, from that class. */
Code
Draw(const MixtureModel & model, const SampleOptions & options, const std::string & label, std::uint64_t number);

/** Whether a sample's field, growth and new mass are wanted, which take longer than its image. */
enum class SampleParts : std::uint8_t
{
  ImageAndMap,
  Image
};

Sample
Decode(const MixtureModel & model,
       const Code &         code,
       const Execution &    execution,
       SampleParts          parts = SampleParts::ImageAndMap);

/** Draws the numbered variation of a seed, on a scan's own grid. Throws if the model has no noise term. */
Variation
DrawVariation(const MixtureModel &     model,
              const VariationOptions & options,
              const Grid &             grid,
              std::uint64_t            number,
              const Execution &        execution);
} // namespace itk::lot

#endif
