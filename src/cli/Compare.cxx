#include "cli/Command.h"

#include "cli/Inputs.h"
#include "cli/Json.h"
#include "cli/Progress.h"

#include "itkTransportGroupComparison.h"

namespace itk::lot::cli
{
namespace
{
class CompareCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("COHORT", m_Cohort, "A table or a folder of images");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow(lot::Declare(m_Options));
    arguments.Allow("--atlas", m_Atlas, "An image of labels in the common space, for a table by region");
    m_Preparation.Declare(arguments);
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto comparison = TransportGroupComparison::New();
    comparison->SetCohort(m_Table.Read({ m_Cohort }));
    comparison->SetPreparation(m_Preparation.Make());
    comparison->SetAtlasFileName(m_Atlas);
    comparison->SetOptions(m_Options);
    UpdateWithProgress(*comparison, "Comparing");
    const Comparison & result = comparison->GetResult();
    const Json         json{ { "effect", result.effect },
                     { "unit", result.unit },
                     { "scans", result.scores.size() },
                     { "subjects", result.subjects },
                     { "global_p", result.globalP },
                     { "score_correlation", result.correlation },
                     { "significant_voxels", result.significantVoxels },
                     { "notes", result.notes } };
    WriteFolderWhole(m_Output, [&](const Path & folder) {
      comparison->Write(folder.string(), GetCommandLine());
      WriteText(folder / "comparison.json", ToString(json, 2));
    });
    PrintSummary(comparison->GetSummary(), m_Output);
  }

private:
  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Atlas;
  ComparisonOptions    m_Options;
  PreparationArguments m_Preparation;
  /** A contrast or missing values may leave out most of the rows. */
  TableArguments m_Table{ 10 * MostScans };
};
} // namespace

std::unique_ptr<Command>
MakeCompareCommand()
{
  return std::make_unique<CompareCommand>();
}
} // namespace itk::lot::cli
