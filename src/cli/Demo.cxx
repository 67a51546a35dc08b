#include "cli/Command.h"

#include "cli/Phantom.h"
#include "cli/Progress.h"
#include "io/ImageFile.h"
#include "io/CsvWriter.h"
#include "transport/OptionKinds.h"

#include "itkImageFileWriter.h"
#include "itkTransportBayesianClassifier.h"
#include "itkTransportMFAEstimator.h"
#include "itkTransportMFAModelWriter.h"
#include "itkTransportMFASampleSource.h"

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
    WriteFolderWhole(m_Output, [&](const Path & folder) { Demonstrate(folder); });
    std::cout << "Real scans above samples: " << (Path(m_Output) / "samples.png").string() << std::endl;
  }

private:
  using Volume = Image<float, 3>;

  TransportCohort::Pointer
  Simulate(const Path & folder, unsigned int first, unsigned int count) const
  {
    CsvWriter table({ "path", "label", "subject" });
    for (unsigned int number = first; number < first + count; ++number)
    {
      Random            random(m_Options.seed, number);
      const bool        isPositive = number % 2 == 1;
      const std::string subject = "sub-" + Numbered(number, 0);
      WriteImage(SimulateBrain((isPositive ? 0.8 : 0.2) + 0.15 * random.Normal(), random), folder / (subject + ".nii"));
      table.Add(subject + ".nii").Add(isPositive ? "positive" : "negative").Add(subject).EndRow();
    }
    WriteText(folder / "cohort.csv", table.GetText());
    auto cohort = TransportCohort::New();
    cohort->Read(folder.string());
    return cohort;
  }

  void
  Demonstrate(const Path & folder) const
  {
    const auto training = Simulate(folder / "training", 0, 40);
    const auto heldOut = Simulate(folder / "held-out", 40, 20);
    std::cout << "Simulated 40 scans for training and 20 to hold out.\n";

    const auto estimator = TransportMFAEstimator::New();
    estimator->SetCohort(training);
    estimator->SetOptions(m_Options);
    UpdateWithProgress(*estimator, "Fitting");
    const auto writer = TransportMFAModelWriter::New();
    writer->SetModel(estimator->GetOutput());
    writer->SetFileName((folder / "model.h5").string());
    writer->Update();

    const auto classifier = TransportBayesianClassifier::New();
    classifier->SetModel(estimator->GetOutput());
    classifier->SetInput(heldOut);
    UpdateWithProgress(*classifier, "Classifying");
    unsigned int right = 0;
    for (unsigned int row = 0; row < heldOut->GetNumberOfRows(); ++row)
    {
      right += classifier->GetLabel(row) == heldOut->GetLabel(row) ? 1 : 0;
    }
    std::cout << "The model classifies " << right << " of the held-out scans rightly.\n";

    const auto source = TransportMFASampleSource<Volume>::New();
    source->SetModel(estimator->GetOutput());
    source->SetSeed(m_Options.seed);
    const auto sheet = Image<unsigned char, 2>::New();
    sheet->SetRegions(Size<2>{ 44 * 8, 54 * 2 });
    sheet->Allocate();
    for (unsigned int number = 0; number < 8; ++number)
    {
      source->SetLabel(training->GetLabel(number));
      source->SetSampleNumber(number);
      source->Update();
      const std::array pair{ training->LoadRaster(number), ToRaster(*source->GetOutput()) };
      WriteImage(pair[1], folder / "samples" / ("sample-" + Numbered(number, 0) + ".nii"));
      for (unsigned int at = 0; at < 2 * 44 * 54; ++at)
      {
        sheet->SetPixel({ number * 44 + at % 44, at / 44 },
                        static_cast<unsigned char>(
                          std::clamp(110 * pair[at / (44 * 54)].values[24 * 44 * 54 + at % (44 * 54)], 0.0F, 255.0F)));
      }
    }
    itk::WriteImage(sheet, (folder / "samples.png").string());
  }

  std::string m_Output;
  FitOptions  m_Options;
};
} // namespace

std::unique_ptr<Command>
MakeDemoCommand()
{
  return std::make_unique<DemoCommand>();
}
} // namespace itk::lot::cli
