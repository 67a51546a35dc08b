#include "itkTransportCohort.h"

#include "base/Error.h"
#include "cohort/CohortChecks.h"
#include "io/images/ImageFile.h"
#include "io/tables/CohortReader.h"
#include "io/tables/Volumes.h"
#include "itk/ImageInMemory.h"

#include <algorithm>
#include <set>

namespace itk
{
namespace
{
/** A row with no such cell needs none, since the value itself then stands in. */
void
UpdateCell(lot::Scan & scan, const std::string & column, const std::string & value)
{
  if (const auto found = scan.covariates.find(lot::Canonical(column)); found != scan.covariates.end())
  {
    found->second = value;
  }
}
} // namespace

struct TransportCohort::State
{
  lot::Cohort              scans;
  lot::Notes               notes;
  std::vector<std::string> sources;
  /** As they were written, perhaps more than once. */
  std::vector<std::string> headers;
};

TransportCohort::TransportCohort()
  : m_State(std::make_unique<State>())
{}

TransportCohort::~TransportCohort() = default;

void
TransportCohort::AddScans(const std::vector<lot::Scan> & scans, const std::vector<std::string> & notes)
{
  m_State->scans.insert(m_State->scans.end(), scans.begin(), scans.end());
  m_State->notes.insert(m_State->notes.end(), notes.begin(), notes.end());
  this->Modified();
}

void
TransportCohort::Read(const std::string & path)
{
  this->ReadAtMost(path, lot::MostTableRows);
}

void
TransportCohort::ReadToFit(const std::string & path)
{
  const std::size_t before = m_State->scans.size();
  this->ReadAtMost(path, lot::MostScans);
  if (const lot::Cohort volumes = lot::OpenLoneVolumes(path, m_State->notes); !volumes.empty())
  {
    m_State->scans.resize(before);
    this->AddScans(volumes);
  }
}

void
TransportCohort::ReadToCompare(const std::string & path)
{
  constexpr unsigned int rowsPerScan = 10;
  this->ReadAtMost(path, rowsPerScan * lot::MostScans);
}

void
TransportCohort::ReadAtMost(const std::string & path, unsigned int rows)
{
  lot::Notes        notes;
  const lot::Cohort scans = lot::ReadCohort(path, m_Options, notes, rows, &m_State->headers);
  this->AddScans(scans, notes);
  m_State->sources.insert(
    m_State->sources.end(),
    { path, (lot::Path(path) / "cohort.csv").string(), (lot::Path(path) / "participants.tsv").string() });
}

void
TransportCohort::AddTable(const std::string & text)
{
  lot::Notes        notes;
  const lot::Cohort scans = lot::ParseCohortTable(text, {}, m_Options, notes, lot::MostTableRows, &m_State->headers);
  this->AddScans(scans, notes);
}

void
TransportCohort::AddFile(const std::string & path, const std::string & label, const std::string & subject)
{
  this->AddScans({ { path, lot::OpenImage(path, m_Options.series), label, subject } });
}

void
TransportCohort::AddImage(const DataObject * image, const std::string & label, const std::string & subject)
{
  this->AddScans({ { lot::Text("image ", m_State->scans.size()), lot::KeepImage(image), label, subject } });
}

void
TransportCohort::AddSlices(const DataObject * stack)
{
  const lot::Raster volume = lot::KeepImage(stack)->Load({});
  const lot::Grid & grid = volume.grid;
  const lot::Grid   plane{
    2, { grid.size[0], grid.size[1], 1 }, { grid.spacing[0], grid.spacing[1], 1 }, { grid.origin[0], grid.origin[1], 0 }
  };
  for (const float * slice = volume.values.data(); slice != volume.values.data() + volume.values.size();
       slice += lot::CountVoxels(plane.size))
  {
    this->AddImage(lot::ToItkImage<Image<float, 2>>({ plane, { slice, slice + lot::CountVoxels(plane.size) } }));
  }
}

lot::Scan &
TransportCohort::GetScan(unsigned int row) const
{
  if (row >= this->GetNumberOfRows())
  {
    lot::Fail("there is no row ", row, " in a cohort of ", this->GetNumberOfRows());
  }
  return m_State->scans[row];
}

void
TransportCohort::SetLabel(unsigned int row, const std::string & label)
{
  this->GetScan(row).label = label;
  UpdateCell(this->GetScan(row), m_Options.labelColumn, label);
  this->Modified();
}

void
TransportCohort::SetSubject(unsigned int row, const std::string & subject)
{
  this->GetScan(row).subject = subject;
  UpdateCell(this->GetScan(row), m_Options.subjectColumn, subject);
  this->Modified();
}

void
TransportCohort::SetMask(unsigned int row, const DataObject * mask)
{
  this->GetScan(row).mask = mask != nullptr ? lot::KeepImage(mask) : nullptr;
  this->Modified();
}

void
TransportCohort::SetFWHM(unsigned int row, double fwhm)
{
  if (!(fwhm >= 0 && std::isfinite(fwhm)))
  {
    lot::Fail("an fwhm must be a number that is not negative, not ", fwhm);
  }
  this->GetScan(row).fwhm = fwhm;
  UpdateCell(this->GetScan(row), "fwhm", fwhm > 0 ? lot::FormatNumber(fwhm) : "");
  this->Modified();
}

void
TransportCohort::SetCovariate(unsigned int row, const std::string & column, const std::string & value)
{
  const std::string key = lot::Canonical(column);
  lot::Scan &       scan = this->GetScan(row);
  if (key == "fwhm")
  {
    this->SetFWHM(row, value.empty() ? 0 : lot::ParseNumber<double>(value).value_or(NAN));
  }
  if (key == lot::Canonical(m_Options.labelColumn))
  {
    scan.label = value;
  }
  if (key == lot::Canonical(m_Options.subjectColumn))
  {
    scan.subject = value;
  }
  if (std::find(m_State->headers.begin(), m_State->headers.end(), column) == m_State->headers.end())
  {
    m_State->headers.push_back(column);
  }
  scan.covariates[key] = value;
  this->Modified();
}

void
TransportCohort::SetNumbers(const std::string & column, const std::vector<double> & numbers)
{
  if (numbers.size() != this->GetNumberOfRows())
  {
    lot::Fail(column, " has ", numbers.size(), " numbers, but the cohort has ", this->GetNumberOfRows(), " rows");
  }
  for (unsigned int row = 0; row < numbers.size(); ++row)
  {
    this->SetCovariate(row, column, std::isnan(numbers[row]) ? "" : lot::FormatNumber(numbers[row]));
  }
}

unsigned int
TransportCohort::GetNumberOfRows() const
{
  return static_cast<unsigned int>(m_State->scans.size());
}

const std::vector<lot::Scan> &
TransportCohort::GetScans() const
{
  return m_State->scans;
}

std::vector<std::string>
TransportCohort::GetNotes() const
{
  return m_State->notes;
}

std::string
TransportCohort::GetName(unsigned int row) const
{
  return this->GetScan(row).name;
}

std::string
TransportCohort::GetLabel(unsigned int row) const
{
  return this->GetScan(row).label;
}

std::string
TransportCohort::GetSubject(unsigned int row) const
{
  return this->GetScan(row).subject;
}

std::vector<std::string>
TransportCohort::GetColumnNames() const
{
  std::set<std::string> keys;
  for (const lot::Scan & scan : m_State->scans)
  {
    for (const auto & cell : scan.covariates)
    {
      keys.insert(cell.first);
    }
  }
  std::vector<std::string> names;
  for (const std::string & header : m_State->headers)
  {
    if (keys.erase(lot::Canonical(header)) > 0)
    {
      names.push_back(header);
    }
  }
  names.insert(names.end(), keys.begin(), keys.end());
  return names;
}

std::string
TransportCohort::GetCovariate(unsigned int row, const std::string & column) const
{
  const auto & cells = this->GetScan(row).covariates;
  const auto   found = cells.find(lot::Canonical(column));
  return found == cells.end() ? "" : found->second;
}

std::vector<std::string>
TransportCohort::GetFileNames() const
{
  std::vector<std::string> paths = m_State->sources;
  for (const lot::Scan & scan : m_State->scans)
  {
    paths.insert(paths.end(), { scan.image->GetPath(), scan.mask ? scan.mask->GetPath() : "" });
  }
  std::erase(paths, "");
  return paths;
}

unsigned int
TransportCohort::GetImageDimension(const lot::ReadOptions & options) const
{
  return lot::CheckCohort(m_State->scans, options, false)[0].grid.dimension;
}

lot::Raster
TransportCohort::LoadRaster(unsigned int row, const lot::ReadOptions & options) const
{
  const lot::Scan & scan = this->GetScan(row);
  return lot::Concerning(scan.Where(), [&] { return scan.image->Load(options); });
}

TransportCohort::Pointer
TransportCohort::GetSubset(const std::vector<unsigned int> & rows) const
{
  auto subset = Self::New();
  subset->m_Options = m_Options;
  subset->m_State->headers = m_State->headers;
  for (const unsigned int row : rows)
  {
    subset->AddScans({ this->GetScan(row) });
  }
  return subset;
}

ModifiedTimeType
TransportCohort::GetMTime() const
{
  ModifiedTimeType latest = Superclass::GetMTime();
  for (const lot::Scan & scan : m_State->scans)
  {
    latest = std::max({ latest, lot::GetMTime(scan.image), lot::GetMTime(scan.mask) });
  }
  return latest;
}

void
TransportCohort::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfRows: " << this->GetNumberOfRows() << '\n';
}
} // namespace itk
