#include "itkTransportImageFile.h"

#include "base/Error.h"
#include "cohort/Cohort.h"
#include "io/images/ImageReader.h"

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
MakeLabels(const lot::Stack & stack, const std::string & name)
{
  return lot::Concerning(name, [&] { return lot::ToItkLabels<Image<double, VDimension>>(lot::ToLabels(stack, {})); });
}

template <unsigned int VDimension>
auto
MakeField(const lot::Stack & stack, const std::string & name)
{
  return lot::Concerning(name, [&] { return lot::ToItkImage<lot::FieldImage<VDimension>>(lot::ToField(stack)); });
}
} // namespace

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
  this->Keep(lot::Concerning(path, [&] { return lot::ReadStack(path, {}, true); }), path);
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

Image<double, 2>::Pointer
TransportImageFile::GetLabels2D() const
{
  return MakeLabels<2>(this->GetStack(), m_Name);
}

Image<double, 3>::Pointer
TransportImageFile::GetLabels3D() const
{
  return MakeLabels<3>(this->GetStack(), m_Name);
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
