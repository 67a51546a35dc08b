#include "Inputs.h"
#include "Progress.h"

#include "itkTransport/ImageFiles.h"
#include "itkTransport/SimulatedCohort.h"
#include "itkTransportCrossValidator.h"
#include "itkTransportMFAModelWriter.h"

namespace itk::lot::cli
{
namespace
{
class DemoCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Allow("-o,--output", m_Output, "The folder to write, new or empty (default: a new itk-lot-demo)");
    arguments.Allow("--raw", m_IsRaw, "Only write a study as it would come from the scanners, for the tutorial");
    arguments.Allow({ FindOption(lot::Declare(m_Options), "seed") });
  }

  void
  Run() override
  {
    for (int attempt = 1; m_Output.empty(); ++attempt)
    {
      const std::string name = attempt == 1 ? "itk-lot-demo" : Text("itk-lot-demo-", attempt);
      m_Output = std::filesystem::exists(name) ? "" : name;
    }
    if (m_IsRaw)
    {
      constexpr unsigned int subjects = 24;
      WriteFolderWhole(m_Output, [&](const Path & folder) { WriteSimulatedStudy(folder, subjects, m_Options.seed); });
      std::cout << "Wrote " << subjects << " simulated scans, their table and a standard space to " << m_Output
                << std::endl;
      return;
    }
    std::cout << "Simulating 40 brain scans to fit a model to, and 20 to hold out." << std::endl;
    std::vector<std::string> summary;
    WriteFolderWhole(m_Output, [&](const Path & folder) { summary = Demonstrate(folder); });
    summary.push_back(Text("The simulated scans, the model and 8 samples from it are in ", m_Output, '.'));
    PrintSummary(summary, m_Output);
  }

private:
  TransportCohort::Pointer
  Simulate(const Path & folder, unsigned int first, unsigned int count) const
  {
    WriteSimulatedCohort(folder, first, count, m_Options.seed);
    auto cohort = TransportCohort::New();
    cohort->Read(folder.string());
    return cohort;
  }

  std::vector<std::string>
  Demonstrate(const Path & folder) const
  {
    const auto validator = TransportCrossValidator::New();
    validator->SetCohort(Simulate(folder / "training", 0, 40));
    validator->SetTestCohort(Simulate(folder / "held-out", 40, 20));
    validator->SetOption("seed", Text(m_Options.seed));
    UpdateWithProgress(*validator, "Fitting and classifying");
    validator->Write((folder / "evaluation").string(), GetCommandLine());
    std::filesystem::rename(folder / "evaluation" / "report.html", folder / "report.html");

    const auto model = validator->GetFittedModel();
    WriteTransportModel(model, (folder / "model.h5").string());
    for (unsigned int number = 0; number < 8; ++number)
    {
      WriteImage(model->DecodeImage(model->Draw(number, "", { m_Options.seed })).image,
                 folder / "samples" / ("sample-" + Numbered(number, 0) + ".nii"));
    }
    return validator->GetSummary();
  }

  std::string m_Output;
  bool        m_IsRaw{};
  FitOptions  m_Options;
};
} // namespace

std::unique_ptr<Command>
MakeDemoCommand()
{
  return std::make_unique<DemoCommand>();
}
} // namespace itk::lot::cli
