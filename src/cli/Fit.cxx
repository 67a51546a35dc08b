#include "cli/Command.h"

#include "cli/Inputs.h"
#include "cli/Progress.h"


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
    CheckOutputFile(m_Output, m_Preparation.ListInputs(*cohort));
    if (!m_Report.empty())
    {
      Path(m_Report).extension() == ".html" ? CheckOutputFile(m_Report, m_Preparation.ListInputs(*cohort))
                                            : CheckOutputFolder(m_Report);
    }
    const auto estimator = TransportMFAEstimator::New();
    estimator->SetCohort(cohort);
    estimator->SetPreparation(m_Preparation.Make());
    estimator->SetOptions(m_Options);
    UpdateWithProgress(*estimator, "Fitting");
    PrintNotes(estimator->GetNotes());
    WriteTransportModel(estimator->GetOutput(), m_Output);
    std::cout << "Fitted " << cohort->GetNumberOfRows() << " images, and wrote " << m_Output << std::endl;
    if (!m_Report.empty())
    {
      estimator->WriteReport(m_Report, GetCommandLine());
      std::cout << "Wrote the report to " << m_Report << std::endl;
    }
  }

private:
  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Report;
  FitOptions           m_Options;
  PreparationArguments m_Preparation;
  TableArguments       m_Table{ MostScans };
};
} // namespace

std::unique_ptr<Command>
MakeFitCommand()
{
  return std::make_unique<FitCommand>();
}
} // namespace itk::lot::cli
