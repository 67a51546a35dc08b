#include "itkTransportDemo.h"

#include "base/OptionKinds.h"
#include "itk/Parts.h"

#include "itkTransport/ImageFiles.h"
#include "itkTransport/SimulatedCohort.h"
#include "itkTransportCrossValidator.h"
#include "itkTransportMFAModelWriter.h"

namespace itk
{
std::vector<lot::Option>
lot::Declare(DemoOptions & options)
{
  return { FlagOption("raw", "Only write a study as it would come from the scanners, for the tutorial", options.isRaw),
           SeedOption(options.seed) };
}

void
TransportDemo::GenerateData()
{
  for (int attempt = 1; m_FolderName.empty(); ++attempt)
  {
    const std::string name = attempt == 1 ? "itk-lot-demo" : lot::Text("itk-lot-demo-", attempt);
    m_FolderName = std::filesystem::exists(name) ? "" : name;
  }
  lot::WriteFolderWhole(m_FolderName, [&](const lot::Path & folder) {
    if (!m_Options.isRaw)
    {
      this->Demonstrate(folder.string());
      return;
    }
    constexpr unsigned int subjects = 24;
    lot::WriteSimulatedStudy(folder, subjects, m_Options.seed);
    m_Summary = { lot::Text(
      "Wrote ", subjects, " simulated scans, their table and a standard space to ", m_FolderName) };
  });
}

void
TransportDemo::Demonstrate(const std::string & staged)
{
  constexpr unsigned int training = 40;
  constexpr unsigned int heldOut = 20;
  constexpr unsigned int samples = 8;
  const lot::Path        folder = staged;
  const auto             simulate = [&](const std::string & name, unsigned int first, unsigned int count) {
    lot::WriteSimulatedCohort(folder / name, first, count, m_Options.seed);
    auto cohort = TransportCohort::New();
    cohort->Read((folder / name).string());
    return cohort;
  };
  const auto validator = TransportCrossValidator::New();
  validator->SetCohort(simulate("training", 0, training));
  validator->SetTestCohort(simulate("held-out", training, heldOut));
  validator->SetOption("seed", lot::Text(m_Options.seed));
  lot::UpdateAsPartOf(*this, *validator);
  validator->Write((folder / "evaluation").string(), m_CommandLine);
  std::filesystem::rename(folder / "evaluation" / "report.html", folder / "report.html");

  const auto model = validator->GetFittedModel();
  WriteTransportModel(model, (folder / "model.h5").string());
  for (unsigned int number = 0; number < samples; ++number)
  {
    lot::WriteImage(model->DecodeImage(model->Draw(number, "", { m_Options.seed })).image,
                    folder / "samples" / ("sample-" + lot::Numbered(number, 0) + ".nii"));
  }
  m_Summary = validator->GetSummary();
  m_Summary.push_back(
    lot::Text("The simulated scans, the model and ", samples, " samples from it are in ", m_FolderName, '.'));
}

void
TransportDemo::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "FolderName: " << m_FolderName << '\n';
}
} // namespace itk
