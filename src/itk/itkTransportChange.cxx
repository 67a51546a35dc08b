#include "itkTransportChange.h"

#include "base/Error.h"
#include "io/ChangeFiles.h"
#include "io/images/ImageFile.h"
#include "itk/ImageInMemory.h"
#include "report/ChangePage.h"
#include "report/Methods.h"
#include "report/Pages.h"
#include "study/change/Change.h"

#include <algorithm>

namespace itk
{
namespace
{
lot::Report
MakeReport(const TransportChange & change, bool hasRegions, const std::string & commandLine)
{
  lot::Report                 report = lot::ReportChange(change.GetResult());
  const lot::PreparationSetup setup = TransportScanPreparation::GetSetup(change.GetPreparation());
  report.sections.push_back(
    lot::MakeMethodsSection(lot::ListChangeMethods(change.GetResult(), change.GetOptions(), setup, hasRegions)));
  lot::AddClosingSections(
    report, change.GetResult().notes, commandLine, lot::ToText(change.GetOptions()) + lot::ToText(setup.options));
  return report;
}
} // namespace

TransportChange::TransportChange()
{
  this->AddRequiredInputName("Cohort", 0);
}

void
TransportChange::SetRegions(const DataObject * image)
{
  m_Regions = image != nullptr ? lot::KeepImage(image) : nullptr;
  m_RegionsFileName.clear();
  this->Modified();
}

void
TransportChange::SetRegionsFileName(const std::string & path)
{
  m_Regions = nullptr;
  m_RegionsFileName = path;
  this->Modified();
}

ModifiedTimeType
TransportChange::GetMTime() const
{
  return std::max(Superclass::GetMTime(), lot::GetMTime(m_Regions));
}

void
TransportChange::GenerateData()
{
  m_Result.reset();
  std::optional<lot::LabelImage> regions;
  if (m_Regions)
  {
    const lot::Raster image = m_Regions->Load({});
    if (std::ranges::any_of(image.values, [](float label) { return label >= 0x1p24F; }))
    {
      lot::Fail("the regions have labels of 2^24 or more, which are kept apart only if they are given as a file");
    }
    regions = { image.grid, { image.values.begin(), image.values.end() } };
  }
  else if (!m_RegionsFileName.empty())
  {
    regions = lot::ReadLabels(m_RegionsFileName);
  }
  m_Result =
    std::make_shared<lot::Change>(lot::MeasureChange(this->GetCohort()->GetScans(),
                                                     m_Options,
                                                     TransportScanPreparation::GetSetup(this->GetPreparation()),
                                                     regions ? &*regions : nullptr,
                                                     lot::Execution(*this)));
}

const lot::Change &
TransportChange::GetResult() const
{
  if (!m_Result)
  {
    lot::Fail("there is no result yet; call Update() first");
  }
  return *m_Result;
}

std::string
TransportChange::GetLesionTable() const
{
  return lot::TabulateLesions(this->GetResult());
}

TransportCohort::Pointer
TransportChange::GetImages() const
{
  auto images = TransportCohort::New();
  images->AddScans({ { "growth", lot::HoldImage(this->GetResult().growth) },
                     { "new uptake", lot::HoldImage(this->GetResult().newUptake) } });
  return images;
}

lot::FieldImage<2>::Pointer
TransportChange::GetField2D() const
{
  return lot::ToItkImage<lot::FieldImage<2>>(this->GetResult().displacement);
}

lot::FieldImage<3>::Pointer
TransportChange::GetField3D() const
{
  return lot::ToItkImage<lot::FieldImage<3>>(this->GetResult().displacement);
}

Image<double, 2>::Pointer
TransportChange::GetLabels2D() const
{
  return lot::ToItkLabels<Image<double, 2>>(this->GetResult().labels);
}

Image<double, 3>::Pointer
TransportChange::GetLabels3D() const
{
  return lot::ToItkLabels<Image<double, 3>>(this->GetResult().labels);
}

std::vector<std::string>
TransportChange::GetSummary() const
{
  return lot::WithNotes(lot::Summarise(this->GetResult()), this->GetResult().notes);
}

void
TransportChange::WriteField(const std::string & path) const
{
  lot::WriteField(this->GetResult().displacement, path);
}

std::string
TransportChange::ComputeReport() const
{
  return lot::RenderHtml(MakeReport(*this, m_Regions || !m_RegionsFileName.empty(), ""));
}

void
TransportChange::Write(const std::string & folder, const std::string & commandLine) const
{
  const lot::Report report = MakeReport(*this, m_Regions || !m_RegionsFileName.empty(), commandLine);
  lot::WriteFolderWhole(folder, [&](const lot::Path & staged) {
    lot::WriteChangeFiles(*m_Result, staged);
    lot::WriteReport(report, staged);
  });
}

void
TransportChange::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "RegionsFileName: " << m_RegionsFileName << '\n';
}
} // namespace itk
