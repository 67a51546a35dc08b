#include "itkTransportImageFile.h"

#include "base/Error.h"
#include "base/OptionKinds.h"
#include "cohort/Cohort.h"
#include "io/images/ImageFile.h"
#include "io/images/ImageReader.h"
#include "itk/ImageInMemory.h"

namespace itk
{
namespace
{
class HeldStack : public lot::ImageProvider
{
public:
  explicit HeldStack(std::shared_ptr<const lot::Stack> stack)
    : m_Stack(std::move(stack))
  {}

  lot::ImageHeader
  GetHeader(const lot::ReadOptions & options) const override
  {
    lot::Stack layout;
    layout.grid = m_Stack->grid;
    layout.frames = m_Stack->frames;
    layout.channels = m_Stack->channels;
    layout.isPicture = m_Stack->isPicture;
    layout.acquisition = m_Stack->acquisition;
    return { lot::Reduce(layout, options).grid, lot::GetReducedUnit(*m_Stack, options), m_Stack->series };
  }

  lot::Raster
  Load(const lot::ReadOptions & options) const override
  {
    return lot::Reduce(*m_Stack, options);
  }

private:
  std::shared_ptr<const lot::Stack> m_Stack;
};

template <unsigned int VDimension>
auto
MakeScalars(const lot::Stack & stack, const lot::ReadOptions & options, const std::string & name)
{
  return lot::Concerning(name, [&] { return lot::ToItkImage<Image<float, VDimension>>(lot::Reduce(stack, options)); });
}

template <unsigned int VDimension>
auto
MakeLabels(const lot::Stack & stack, const lot::ReadOptions & options, const std::string & name)
{
  return lot::Concerning(name,
                         [&] { return lot::ToItkLabels<Image<double, VDimension>>(lot::ToLabels(stack, options)); });
}

template <unsigned int VDimension>
auto
MakeField(const lot::Stack & stack, const std::string & name)
{
  return lot::Concerning(name, [&] { return lot::ToItkImage<lot::FieldImage<VDimension>>(lot::ToField(stack)); });
}
} // namespace

std::vector<lot::Option>
lot::Declare(ImageFileOptions & options)
{
  return Join(Declare(options.read), { FindOption(Declare(options.table), "series") });
}

void
TransportImageFile::Keep(lot::Stack stack, const std::string & name)
{
  m_Stack = std::make_shared<lot::Stack>(std::move(stack));
  m_Name = name;
  this->Modified();
}

void
TransportImageFile::Read(const std::string & path)
{
  this->Keep(lot::Concerning(path, [&] { return lot::ReadStack(path, m_Options.table.series, true); }), path);
}

void
TransportImageFile::Write(const DataObject * image, const std::string & path)
{
  if (const auto * plane = dynamic_cast<const Image<double, 2> *>(image))
  {
    lot::WriteLabels(lot::ToLabelImage(*plane), path);
  }
  else if (const auto * volume = dynamic_cast<const Image<double, 3> *>(image))
  {
    lot::WriteLabels(lot::ToLabelImage(*volume), path);
  }
  else
  {
    lot::WriteImage(lot::KeepImage(image)->Load({}), path);
  }
}

void
TransportImageFile::ParseNifti(const Image<unsigned char, 2> * bytes, const std::string & name)
{
  if (bytes == nullptr || bytes->GetBufferPointer() == nullptr)
  {
    lot::Fail(name, ": there are no bytes to read");
  }
  const std::string_view view(reinterpret_cast<const char *>(bytes->GetBufferPointer()),
                              bytes->GetBufferedRegion().GetNumberOfPixels());
  this->Keep(lot::Concerning(name, [&] { return lot::ParseNifti(view); }), name);
}

const lot::Stack &
TransportImageFile::GetStack() const
{
  if (!m_Stack)
  {
    lot::Fail("there is no image yet; call Read() first");
  }
  return *m_Stack;
}

void
TransportImageFile::AddTo(TransportCohort * cohort) const
{
  this->GetStack();
  if (cohort == nullptr)
  {
    lot::Fail("the cohort is null");
  }
  cohort->AddScans({ { m_Name, std::make_shared<HeldStack>(m_Stack) } });
}

unsigned int
TransportImageFile::GetImageDimension() const
{
  return lot::Flatten(this->GetStack().grid).dimension;
}

Image<float, 2>::Pointer
TransportImageFile::GetImage2D() const
{
  return MakeScalars<2>(this->GetStack(), m_Options.read, m_Name);
}

Image<float, 3>::Pointer
TransportImageFile::GetImage3D() const
{
  return MakeScalars<3>(this->GetStack(), m_Options.read, m_Name);
}

Image<double, 2>::Pointer
TransportImageFile::GetLabels2D() const
{
  return MakeLabels<2>(this->GetStack(), m_Options.read, m_Name);
}

Image<double, 3>::Pointer
TransportImageFile::GetLabels3D() const
{
  return MakeLabels<3>(this->GetStack(), m_Options.read, m_Name);
}

lot::FieldImage<2>::Pointer
TransportImageFile::GetField2D() const
{
  return MakeField<2>(this->GetStack(), m_Name);
}

lot::FieldImage<3>::Pointer
TransportImageFile::GetField3D() const
{
  return MakeField<3>(this->GetStack(), m_Name);
}

void
TransportImageFile::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Name: " << m_Name << '\n';
}
} // namespace itk
