#include "itkTransportCohortWriter.h"

#include "base/Error.h"
#include "io/AtlasFile.h"
#include "io/PreparedFolder.h"
#include "predict/Model.h"
#include "prepare/PreparationFit.h"
#include "report/Pages.h"

namespace itk
{
namespace
{
lot::Report
ReportPreparedScans(const lot::FolderRecipe &             recipe,
                    const lot::Cohort &                   cohort,
                    const std::vector<lot::PreparedRow> & rows)
{
  const lot::Preparation & preparation = *recipe.preparation;
  lot::Section             summary{ "Summary" };
  summary.paragraphs = { lot::Text("The ",
                                   cohort.size(),
                                   " scans in cohort.csv lie on one grid of ",
                                   lot::DescribeSize(preparation.grid),
                                   " voxels, ",
                                   preparation.referenceRegion.empty() ? "each in its own unit." : "in SUVR.") };
  if (recipe.atlas != nullptr)
  {
    summary.paragraphs.push_back(
      lot::Text("Their means in the atlas's ", rows[0].regions.size(), " regions are in regions.csv."));
  }
  lot::TextTable              flagged{ { "Scan", "Flag" } };
  std::vector<lot::Placement> placements;
  for (std::size_t row = 0; row < rows.size(); ++row)
  {
    placements.push_back(rows[row].placement);
    if (!rows[row].flags.empty())
    {
      flagged.push_back({ cohort[row].Where(), lot::JoinTexts(rows[row].flags, "; ") });
    }
  }
  if (flagged.size() > 1)
  {
    summary.tables.push_back(flagged);
  }
  lot::Report report{ "Prepared scans", { summary } };
  if (preparation.Registers())
  {
    report.sections.push_back(lot::ShowRegistration(preparation, cohort, placements));
  }
  return report;
}
} // namespace

TransportCohortWriter::TransportCohortWriter()
{
  this->AddRequiredInputName("Cohort", 0);
}

void
TransportCohortWriter::VerifyInputInformation() const
{
  Superclass::VerifyInputInformation();
  if (this->GetModel() != nullptr && this->GetPreparation() != nullptr)
  {
    lot::Fail("a model prepares scans as it was fitted to, so give a model or a preparation, but not both");
  }
  if (!m_AtlasFileName.empty() && this->GetModel() == nullptr && this->GetPreparation() == nullptr)
  {
    lot::Fail("an atlas lies in the common space, so it needs a model or a preparation");
  }
  if (this->GetCohort()->GetNumberOfRows() == 0)
  {
    lot::Fail("the cohort has no images");
  }
  lot::CheckOutputFolder(m_FolderName);
}

void
TransportCohortWriter::GenerateData()
{
  const TransportCohort * cohort = this->GetCohort();
  const lot::Cohort &     scans = cohort->GetScans();
  const auto atlas = m_AtlasFileName.empty() ? nullptr : std::make_unique<lot::Atlas>(lot::ReadAtlas(m_AtlasFileName));
  lot::Execution         execution(*this);
  lot::FittedPreparation fitted;
  lot::FolderRecipe      recipe;
  m_Notes = cohort->GetNotes();
  if (const TransportMFAModel * model = this->GetModel())
  {
    m_Notes = model->ReviewCohort(cohort);
    recipe = { &model->GetState()->preparation, {}, &model->GetState()->meanSpace.GetTemplate(), atlas.get() };
  }
  else if (this->GetPreparation() != nullptr)
  {
    constexpr double fitShare = 0.7;
    fitted = lot::FitPreparation(
      scans, TransportScanPreparation::GetSetup(this->GetPreparation()), m_Notes, execution.Stage(0, fitShare));
    // These scans define the region, so none is odd for reaching beyond it.
    fitted.preparation.mostOutside = 1;
    recipe = { &fitted.preparation, fitted.placements, nullptr, atlas.get() };
    execution = execution.Stage(fitShare, 1);
  }
  lot::WriteFolderWhole(m_FolderName, [&](const lot::Path & folder) {
    const auto rows = lot::WritePreparedScans(scans, cohort->GetColumnNames(), recipe, folder, m_Notes, execution);
    if (recipe.preparation != nullptr)
    {
      lot::Report report = ReportPreparedScans(recipe, scans, rows);
      lot::AddClosingSections(report, m_Notes, m_CommandLine, lot::ToText(recipe.preparation->options));
      lot::WriteReport(report, folder);
    }
  });
}

void
TransportCohortWriter::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "FolderName: " << m_FolderName << '\n';
  os << indent << "AtlasFileName: " << m_AtlasFileName << '\n';
  os << indent << "CommandLine: " << m_CommandLine << '\n';
}
} // namespace itk
