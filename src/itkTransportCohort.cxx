#include "itkTransportCohort.h"

#include "io/CohortReader.h"
#include "io/ImageFile.h"
#include "transport/Error.h"

namespace itk
{
namespace
{
class ImageInMemory : public lot::ImageProvider
{
public:
  explicit ImageInMemory(const DataObject * image)
    : m_Image(image)
  {}

  lot::Grid
  GetGrid() const override
  {
    return lot::GridOfImage(*m_Image);
  }

  lot::Raster
  Load() const override
  {
    return lot::RasterOfImage(*m_Image);
  }

  ModifiedTimeType
  GetMTime() const
  {
    return m_Image->GetMTime();
  }

private:
  DataObject::ConstPointer m_Image;
};
} // namespace

struct TransportCohort::State
{
  lot::Cohort scans;
};

TransportCohort::TransportCohort()
  : m_State(std::make_unique<State>())
{}

TransportCohort::~TransportCohort() = default;

void
TransportCohort::Read(const std::string & path)
{
  const lot::Cohort scans = lot::ReadCohort(path);
  m_State->scans.insert(m_State->scans.end(), scans.begin(), scans.end());
  this->Modified();
}

void
TransportCohort::AddFile(const std::string & path, const std::string & label, const std::string & subject)
{
  m_State->scans.push_back({ path, lot::OpenImage(path), label, subject });
  this->Modified();
}

void
TransportCohort::AddImage(const DataObject * image, const std::string & label, const std::string & subject)
{
  if (image == nullptr)
  {
    lot::Fail("a null image cannot join a cohort");
  }
  if (auto * output = const_cast<DataObject *>(image); output->GetSource())
  {
    output->UpdateOutputInformation();
    output->SetRequestedRegionToLargestPossibleRegion();
    output->Update();
  }
  lot::GridOfImage(*image);
  m_State->scans.push_back(
    { lot::Text("image ", m_State->scans.size()), std::make_shared<ImageInMemory>(image), label, subject });
  this->Modified();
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

const lot::Scan &
TransportCohort::GetScan(unsigned int row) const
{
  if (row >= this->GetNumberOfRows())
  {
    lot::Fail("there is no row ", row, " in a cohort of ", this->GetNumberOfRows());
  }
  return m_State->scans[row];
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

unsigned int
TransportCohort::GetImageDimension() const
{
  return lot::Concerning(this->GetName(0), [&] { return this->GetScan(0).image->GetGrid().dimension; });
}

lot::Raster
TransportCohort::LoadRaster(unsigned int row) const
{
  return lot::Concerning(this->GetName(row), [&] { return this->GetScan(row).image->Load(); });
}

TransportCohort::Pointer
TransportCohort::GetSubset(const std::vector<unsigned int> & rows) const
{
  auto subset = Self::New();
  for (const unsigned int row : rows)
  {
    subset->m_State->scans.push_back(this->GetScan(row));
  }
  return subset;
}

ModifiedTimeType
TransportCohort::GetMTime() const
{
  ModifiedTimeType latest = Superclass::GetMTime();
  for (const lot::Scan & scan : m_State->scans)
  {
    if (const auto * image = dynamic_cast<const ImageInMemory *>(scan.image.get()))
    {
      latest = std::max(latest, image->GetMTime());
    }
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
