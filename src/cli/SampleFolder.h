#ifndef lot_cli_SampleFolder_h
#define lot_cli_SampleFolder_h

#include "Inputs.h"
#include "Progress.h"

#include "itkTransportMFASampleWriter.h"

namespace itk::lot::cli
{
/** The commands that synthesize images share these arguments. */
struct SampleFolder
{
  void
  Declare(Arguments & arguments)
  {
    arguments.Require("-o,--output", output, "The folder to write, new or empty");
    arguments.Allow(lot::Declare(options.folder));
  }

  /** The writer has been told which images to make. */
  void
  Write(TransportMFASampleWriter & writer, const std::string & model) const
  {
    writer.SetModel(ReadTransportModel(model));
    writer.SetFolderName(output);
    writer.SetOptions(options);
    UpdateWithProgress(writer, "Synthesizing");
    PrintWritten(writer.GetNumberOfImages(), output);
  }

  std::string         output;
  SampleWriterOptions options;
};
} // namespace itk::lot::cli

#endif
