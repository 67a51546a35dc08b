#include "itkTransportGroupComparison.h"

#include "base/Error.h"
#include "io/AtlasFile.h"
#include "io/DiskStorage.h"
#include "io/JsonSummaries.h"
#include "io/StudyFiles.h"
#include "io/images/ImageFile.h"
#include "io/tables/ClusterTable.h"
#include "report/Pages.h"
#include "report/Underlay.h"
#include "study/Comparison.h"

namespace itk
{
namespace
{
lot::Report
ReportWholeComparison(const TransportGroupComparison & comparison, const std::string & commandLine)
{
  const lot::Comparison & result = comparison.GetResult();
  const std::string       underlay = comparison.GetUnderlayFileName();
  lot::Report             report =
    lot::ReportComparison(result, underlay.empty() ? lot::Raster() : lot::ReadUnderlay(underlay, result.mean.grid));
  lot::AddClosingSections(report,
                          result.notes,
                          commandLine,
                          lot::ToText(comparison.GetOptions()) +
                            lot::ToText(TransportScanPreparation::GetSetup(comparison.GetPreparation()).options));
  return report;
}
} // namespace

TransportGroupComparison::TransportGroupComparison()
{
  this->AddRequiredInputName("Cohort", 0);
}

void
TransportGroupComparison::VerifyInputInformation() const
{
  Superclass::VerifyInputInformation();
  // A wrong underlay should be refused before the long work. Where aligned scans lie is known only afterwards.
  const lot::Cohort & scans = this->GetCohort()->GetScans();
  if (m_UnderlayFileName.empty() || scans.empty())
  {
    return;
  }
  const lot::PreparationOptions options = TransportScanPreparation::GetSetup(this->GetPreparation()).options;
  if (options.align == lot::Alignment::None)
  {
    lot::ReadUnderlay(m_UnderlayFileName,
                      lot::Concerning(scans[0].Where(), [&] { return scans[0].image->GetHeader(options.read).grid; }));
  }
  else
  {
    lot::ReadImage(m_UnderlayFileName);
  }
}

void
TransportGroupComparison::GenerateData()
{
  m_Result.reset();
  const auto atlas = m_AtlasFileName.empty() ? nullptr : std::make_unique<lot::Atlas>(lot::ReadAtlas(m_AtlasFileName));
  m_Result = std::make_shared<lot::Comparison>(lot::Compare(this->GetCohort()->GetScans(),
                                                            m_Options,
                                                            TransportScanPreparation::GetSetup(this->GetPreparation()),
                                                            lot::OpenStorage(m_Options.storage),
                                                            atlas.get(),
                                                            this->GetCohort()->GetNotes(),
                                                            lot::Execution(*this)));
}

const lot::Comparison &
TransportGroupComparison::GetResult() const
{
  if (!m_Result)
  {
    lot::Fail("there is no result yet; call Update() first");
  }
  return *m_Result;
}

std::string
TransportGroupComparison::GetClusterTable() const
{
  return lot::TabulateClusters(this->GetResult().clusters);
}

std::string
TransportGroupComparison::GetScoreTable() const
{
  return lot::TabulateScores(this->GetResult());
}

std::string
TransportGroupComparison::GetRegionTable() const
{
  return lot::TabulateRegionChanges(this->GetResult());
}

std::string
TransportGroupComparison::GetJsonSummary() const
{
  return lot::ToJsonText(this->GetResult());
}

std::string
TransportGroupComparison::ComputeReport() const
{
  return lot::RenderHtml(ReportWholeComparison(*this, {}));
}

lot::FieldImage<2>::Pointer
TransportGroupComparison::GetField2D() const
{
  return lot::ToItkImage<lot::FieldImage<2>>(this->GetResult().direction);
}

lot::FieldImage<3>::Pointer
TransportGroupComparison::GetField3D() const
{
  return lot::ToItkImage<lot::FieldImage<3>>(this->GetResult().direction);
}

TransportCohort::Pointer
TransportGroupComparison::GetDirectionImages() const
{
  const lot::Comparison & result = this->GetResult();
  auto                    images = TransportCohort::New();
  for (std::size_t step = 0; step < result.images.size(); ++step)
  {
    images->AddScans({ { result.imageNames.at(step), lot::HoldImage(result.images[step]) } });
  }
  if (!result.directionGrowth.values.empty())
  {
    images->AddScans({ { "growth", lot::HoldImage(result.directionGrowth) } });
  }
  return images;
}

TransportCohort::Pointer
TransportGroupComparison::GetImages() const
{
  const lot::Comparison & result = this->GetResult();
  auto                    images = TransportCohort::New();
  images->AddScans({ { "mean", lot::HoldImage(result.mean) },
                     { "change", lot::HoldImage(result.change) },
                     { "t", lot::HoldImage(result.t) },
                     { "p", lot::HoldImage(result.p) },
                     { "voxelwise p", lot::HoldImage(result.voxelP) },
                     { "percent change", lot::HoldImage(result.percentChange) } });
  return images;
}

std::vector<std::string>
TransportGroupComparison::GetSummary() const
{
  return lot::WithNotes(lot::Summarise(this->GetResult()), this->GetResult().notes);
}

void
TransportGroupComparison::Write(const std::string & folder, const std::string & commandLine) const
{
  const lot::Report report = ReportWholeComparison(*this, commandLine);
  lot::WriteFolderWhole(folder, [&](const lot::Path & staged) {
    lot::WriteComparisonFiles(*m_Result, staged);
    lot::WriteReport(report, staged);
  });
}

void
TransportGroupComparison::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "AtlasFileName: " << m_AtlasFileName << '\n';
  os << indent << "UnderlayFileName: " << m_UnderlayFileName << '\n';
}
} // namespace itk
