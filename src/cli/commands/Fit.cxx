#include "Inputs.h"
#include "Progress.h"

#include "itkTransportMFAEstimator.h"
#include "itkTransportMFAModelWriter.h"

namespace itk::lot::cli
{
namespace
{
class FitCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("COHORT", m_Cohort, "A table or a folder of images");
    arguments.Require("-o,--output", m_Output, "The model file to write");
    arguments.Allow(
      "--report", m_Report, "A report to write: a file ending in .html, or a folder that also gets its figures");
    arguments.Allow(lot::Declare(m_Options));
    m_Preparation.Declare(arguments);
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    const auto cohort = m_Table.Read({ m_Cohort });
    CheckOutputs(*cohort);
    const auto estimator = TransportMFAEstimator::New();
    estimator->SetCohort(cohort);
    estimator->SetPreparation(m_Preparation.Make());
    estimator->SetOptions(m_Options);
    UpdateWithProgress(*estimator, "Fitting");
    PrintNotes(estimator->GetNotes());
    // The model is saved as soon as it can be, but a report's folder must be empty when it is written.
    const bool isInReport = !m_Report.empty() && LiesWithin(m_Output, m_Report);
    if (isInReport)
    {
      WriteReport(*estimator);
    }
    WriteTransportModel(estimator->GetOutput(), m_Output);
    std::cout << "Fitted " << cohort->GetNumberOfRows() << " images, and wrote " << m_Output << std::endl;
    if (!m_Report.empty() && !isInReport)
    {
      WriteReport(*estimator);
    }
  }

private:
  void
  CheckOutputs(const TransportCohort & cohort) const
  {
    OutputPlan outputs(m_Preparation.ListInputs(cohort));
    outputs.AddFile(m_Output);
    if (Path(m_Report).extension() == ".html")
    {
      outputs.AddFile(m_Report);
    }
    else if (!m_Report.empty())
    {
      outputs.AddFolder(m_Report, R"(report\.html|figures)");
    }
    if (!m_Options.storage.cache.empty())
    {
      outputs.AddCache(m_Options.storage.cache);
    }
  }

  void
  WriteReport(TransportMFAEstimator & estimator) const
  {
    estimator.WriteReport(m_Report, GetCommandLine());
    std::cout << "Wrote the report to " << m_Report << std::endl;
  }

  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Report;
  FitOptions           m_Options;
  PreparationArguments m_Preparation;
  TableArguments       m_Table{ &TransportCohort::ReadToFit };
};
} // namespace

std::unique_ptr<Command>
MakeFitCommand()
{
  return std::make_unique<FitCommand>();
}
} // namespace itk::lot::cli
