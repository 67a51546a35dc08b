#include "cli/Command.h"

#include "cli/Inputs.h"
#include "cli/Progress.h"
#include "io/ImageFile.h"
#include "io/Table.h"

#include "itkTransportMFASampleSource.h"

namespace itk::lot::cli
{
namespace
{
class SampleCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("-n,--count", m_Count, 1'000'000, "How many images to synthesize");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow("--label", m_Label, "The class to draw from (default: all, by their priors)");
    arguments.Allow(lot::Declare(m_Options));
  }

  void
  Run() override
  {
    const auto model = LoadModel(m_Model);
    WriteFolderWhole(m_Output, [&](const Path & folder) {
      WithDimension(model->GetImageDimension(),
                    [&](auto dimension) { Write<Image<float, dimension>>(*model, folder); });
    });
    std::cout << "Wrote " << m_Count << " images and cohort.csv to " << m_Output << std::endl;
  }

private:
  template <typename TImage>
  void
  Write(const TransportMFAModel & model, const Path & folder) const
  {
    const auto source = TransportMFASampleSource<TImage>::New();
    source->SetModel(&model);
    source->SetOptions(m_Options);
    source->SetLabel(m_Label);
    CsvWriter table({ "path", "label", "plane", "synthetic" });
    Progress  progress("Sampling");
    for (unsigned int number = 0; number < m_Count; ++number)
    {
      source->SetSampleNumber(number);
      source->Update();
      const std::string name = "sample-" + Numbered(number, m_Count) + DefaultEnding(model.GetGrid());
      WriteImage(ToRaster(*source->GetOutput()), folder / name);
      table.Add(name).Add(source->GetSampleLabel()).Add(source->GetSampleCode().plane).Add("yes").EndRow();
      progress.Show((number + 1.0) / m_Count);
    }
    WriteText(folder / "cohort.csv", table.GetText());
  }

  std::string   m_Model;
  unsigned int  m_Count{};
  std::string   m_Output;
  std::string   m_Label;
  SampleOptions m_Options;
};
} // namespace

std::unique_ptr<Command>
MakeSampleCommand()
{
  return std::make_unique<SampleCommand>();
}
} // namespace itk::lot::cli
