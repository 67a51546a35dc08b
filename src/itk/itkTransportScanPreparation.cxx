#include "itkTransportScanPreparation.h"

#include "io/images/ImageFile.h"
#include "itk/ImageInMemory.h"
#include "prepare/PairPreparation.h"
#include "prepare/PreparationFit.h"

namespace itk
{
namespace
{
class PreparedImage : public lot::ImageProvider
{
public:
  PreparedImage(std::shared_ptr<const lot::FittedPreparation> fitted, lot::Scan scan, std::size_t row)
    : m_Fitted(std::move(fitted))
    , m_Scan(std::move(scan))
    , m_Row(row)
  {}

  lot::ImageHeader
  GetHeader(const lot::ReadOptions &) const override
  {
    return { m_Fitted->preparation.grid };
  }

  lot::Raster
  Load(const lot::ReadOptions &) const override
  {
    return lot::ToImage(lot::Prepare(m_Fitted->preparation, m_Scan, {}, m_Fitted->placements[m_Row]).density);
  }

private:
  std::shared_ptr<const lot::FittedPreparation> m_Fitted;
  lot::Scan                                     m_Scan;
  std::size_t                                   m_Row;
};

/** Returns the rows with other images, to which their masks and resolutions no longer apply. */
TransportCohort::Pointer
Replace(lot::Cohort                                                                   scans,
        const lot::Notes &                                                            notes,
        const std::function<std::shared_ptr<const lot::ImageProvider>(std::size_t)> & imageOf)
{
  for (std::size_t row = 0; row < scans.size(); ++row)
  {
    scans[row].image = imageOf(row);
    scans[row].mask = nullptr;
    scans[row].fwhm = 0;
  }
  auto cohort = TransportCohort::New();
  cohort->AddScans(scans, notes);
  return cohort;
}
} // namespace

void
TransportScanPreparation::SetMask(const DataObject * image)
{
  m_Mask = image != nullptr ? lot::KeepImage(image) : nullptr;
  this->Modified();
}

void
TransportScanPreparation::SetMaskFileName(const std::string & path)
{
  m_Mask = path.empty() ? nullptr : lot::OpenImage(path);
  this->Modified();
}

void
TransportScanPreparation::SetReferenceRegion(const DataObject * image)
{
  m_ReferenceRegion = image != nullptr ? lot::KeepImage(image) : nullptr;
  this->Modified();
}

void
TransportScanPreparation::SetReferenceRegionFileName(const std::string & path)
{
  m_ReferenceRegion = path.empty() ? nullptr : lot::OpenImage(path);
  this->Modified();
}

void
TransportScanPreparation::AddSpaceTemplate(const DataObject * image)
{
  m_Space.push_back(lot::KeepImage(image));
  this->Modified();
}

void
TransportScanPreparation::AddSpaceTemplateFileName(const std::string & path)
{
  m_Space.push_back(lot::OpenImage(path));
  this->Modified();
}

void
TransportScanPreparation::ClearSpaceTemplates()
{
  m_Space.clear();
  this->Modified();
}

lot::PreparationSetup
TransportScanPreparation::GetSetup(const Self * preparation)
{
  return preparation != nullptr ? lot::PreparationSetup{ preparation->m_Options,
                                                         preparation->m_Mask,
                                                         preparation->m_ReferenceRegion,
                                                         preparation->m_Space }
                                : lot::PreparationSetup{};
}

TransportCohort::Pointer
TransportScanPreparation::Prepare(const TransportCohort * cohort) const
{
  const lot::Cohort & scans = lot::AsCohort(cohort)->GetScans();
  lot::Notes          notes = cohort->GetNotes();
  const auto          fitted = std::make_shared<lot::FittedPreparation>(
    lot::FitPreparation(scans, GetSetup(this), notes, lot::Execution::WithDefaultThreads()));
  return Replace(
    scans, notes, [&](std::size_t row) { return std::make_shared<PreparedImage>(fitted, scans[row], row); });
}

TransportCohort::Pointer
TransportScanPreparation::PreparePair(const TransportCohort * pair) const
{
  const lot::Cohort &        scans = lot::AsCohort(pair)->GetScans();
  lot::Notes                 notes = pair->GetNotes();
  std::array<std::string, 2> units;
  auto images = lot::PreparePair(scans, GetSetup(this), notes, lot::Execution::WithDefaultThreads(), &units);
  return Replace(
    scans, notes, [&](std::size_t row) { return lot::HoldImage(std::move(images.at(row)), units.at(row)); });
}

ModifiedTimeType
TransportScanPreparation::GetMTime() const
{
  ModifiedTimeType latest =
    std::max({ Superclass::GetMTime(), lot::GetMTime(m_Mask), lot::GetMTime(m_ReferenceRegion) });
  for (const auto & image : m_Space)
  {
    latest = std::max(latest, lot::GetMTime(image));
  }
  return latest;
}

void
TransportScanPreparation::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "Mask: " << (m_Mask ? "set" : "none") << '\n';
  os << indent << "ReferenceRegion: " << (m_ReferenceRegion ? "set" : "none") << '\n';
  os << indent << "SpaceTemplates: " << m_Space.size() << '\n';
}
} // namespace itk
