#include "Inputs.h"
#include "Progress.h"

#include "itkTransport/ImageFiles.h"
#include "itkTransportNativeResampler.h"

namespace itk::lot::cli
{
namespace
{
class NativeCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("IMAGE", m_Image, "An image in the common space, such as a z-map, an atlas or a mask");
    arguments.Require("SCAN", m_Scan, "The scan as it was before it was prepared, or a table of that one scan");
    arguments.Require("-o,--output", m_Output, "The image to write, on the scan's grid");
    arguments.Allow("--transform", m_Transform, "The scan's transform, which prepare wrote");
    arguments.Allow("--model", m_Model, "A model, which finds that transform itself");
    arguments.Allow("--labels", m_IsSegmentation, "Take the image for an atlas or a mask, and keep its labels");
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    if (m_Transform.empty() == m_Model.empty())
    {
      RefuseUsage("give either --transform or --model");
    }
    CheckImageFormat(m_Output);
    const auto scan = m_Table.Read({ m_Scan });
    CheckOutputFile(m_Output, ListInputs(*scan, { m_Image, m_Transform, m_Model }));
    const auto resampler = TransportNativeResampler::New();
    resampler->SetImageFileName(m_Image);
    resampler->SetScan(scan);
    resampler->SetTransformFileName(m_Transform);
    if (!m_Model.empty())
    {
      resampler->SetModel(ReadTransportModel(m_Model));
    }
    resampler->SetMoveLabels(m_IsSegmentation);
    UpdateWithProgress(*resampler, "Resampling");
    resampler->Write(m_Output);
    PrintNotes(resampler->GetNotes());
  }

private:
  std::string    m_Image;
  std::string    m_Scan;
  std::string    m_Output;
  std::string    m_Transform;
  std::string    m_Model;
  bool           m_IsSegmentation{};
  TableArguments m_Table;
};
} // namespace

std::unique_ptr<Command>
MakeNativeCommand()
{
  return std::make_unique<NativeCommand>();
}
} // namespace itk::lot::cli
