#ifndef lot_cli_SampleFolder_h
#define lot_cli_SampleFolder_h

#include "cli/Command.h"

#include "itkTransportMFAModel.h"

namespace itk::lot::cli
{
/** The output of the commands that decode images: a folder that is itself a cohort. */
class SampleFolder
{
public:
  void
  Declare(Arguments & arguments);

  void
  Write(const TransportMFAModel & model, std::size_t count, const std::function<Code(std::size_t)> & codeOf) const;

private:
  enum class Format : std::uint8_t
  {
    Auto,
    Nifti,
    CompressedNifti,
    Nrrd,
    MetaImage
  };

  std::string m_Output;
  Format      m_Format{};
  bool        m_WithFields{};
};
} // namespace itk::lot::cli

#endif
