#ifndef itkOptimalTransportMapFilter_hxx
#define itkOptimalTransportMapFilter_hxx

#include "itkOptimalTransportMapFilter.h"

namespace itk
{
namespace lot
{
LinearOptimalTransport_EXPORT MapResult
RunMap(ProcessObject &    filter,
       Raster             templateImage,
       Raster             target,
       const MapOptions & options,
       bool               usesTotals,
       MapImages &        images);
LinearOptimalTransport_EXPORT double
MeasureRoundTrip(Raster templateImage, Raster target, const MapImages & images, const ProcessObject & filter);
} // namespace lot

template <typename TImage, typename TField>
OptimalTransportMapFilter<TImage, TField>::OptimalTransportMapFilter()
{
  this->SetPrimaryInputName("TemplateImage");
  this->AddRequiredInputName("TargetImage", 1);
  // These have names but no numbers, so that Python's one-line call returns the field alone.
  this->ProcessObject::SetOutput("Growth", ScalarImageType::New());
  this->ProcessObject::SetOutput("NewMass", ScalarImageType::New());
}

template <typename TImage, typename TField>
DataObject::Pointer
OptimalTransportMapFilter<TImage, TField>::MakeOutput(const ProcessObject::DataObjectIdentifierType & name)
{
  return name == "Growth" || name == "NewMass" ? ScalarImageType::New().GetPointer() : Superclass::MakeOutput(name);
}

template <typename TImage, typename TField>
void
OptimalTransportMapFilter<TImage, TField>::GenerateOutputInformation()
{
  Superclass::GenerateOutputInformation();
  this->GetNewMassOutput()->CopyInformation(this->GetTargetImage());
}

template <typename TImage, typename TField>
void
OptimalTransportMapFilter<TImage, TField>::GenerateOutputRequestedRegion(DataObject *)
{
  for (const auto & output : this->GetOutputs())
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }
}

template <typename TImage, typename TField>
void
OptimalTransportMapFilter<TImage, TField>::GenerateData()
{
  m_Result = {};
  m_RoundTripError.reset();
  lot::MapImages images;
  m_Result = lot::RunMap(*this,
                         lot::ToRaster(*this->GetTemplateImage()),
                         lot::ToRaster(*this->GetTargetImage()),
                         m_Options,
                         m_UseTotal,
                         images);
  lot::Fill(*this->GetOutput(), images.field.values);
  lot::Fill(*this->GetGrowthOutput(), images.growth.values);
  images.newMass.values.resize(lot::CountVoxels(images.newMass.grid.size));
  lot::Fill(*this->GetNewMassOutput(), images.newMass.values);
}

template <typename TImage, typename TField>
void
OptimalTransportMapFilter<TImage, TField>::ReleaseInputs()
{
  const std::array<const DataObject *, 5> needed{ this->GetTemplateImage(),
                                                  this->GetTargetImage(),
                                                  this->GetOutput(),
                                                  this->GetGrowthOutput(),
                                                  this->GetNewMassOutput() };
  if (std::any_of(needed.begin(), needed.end(), std::mem_fn(&DataObject::ShouldIReleaseData)))
  {
    m_RoundTripError = this->ComputeRoundTripError();
  }
  Superclass::ReleaseInputs();
}

template <typename TImage, typename TField>
const lot::TransportPlan &
OptimalTransportMapFilter<TImage, TField>::GetPlan() const
{
  if (!m_Result.plan)
  {
    itkExceptionMacro(<< "there is no plan; call SetSolver(\"exact\") and Update() first");
  }
  return *m_Result.plan;
}

template <typename TImage, typename TField>
double
OptimalTransportMapFilter<TImage, TField>::ComputeRoundTripError() const
{
  if (m_Result.totalRatio == 0)
  {
    itkExceptionMacro(<< "there is no map yet; call Update() first");
  }
  if (m_RoundTripError)
  {
    return *m_RoundTripError;
  }
  // An image that was flagged after the update, and has since been released, is made again.
  const auto copy = [](const auto * image) {
    if (image->GetBufferPointer() == nullptr)
    {
      const_cast<DataObject *>(static_cast<const DataObject *>(image))->Update();
    }
    return lot::ToRaster(*image);
  };
  const lot::MapImages images{ copy(this->GetOutput()),
                               copy(this->GetScalarOutput("Growth")),
                               copy(this->GetScalarOutput("NewMass")) };
  // If that ran the filter again, the run measured the error before it released anything.
  if (m_RoundTripError)
  {
    return *m_RoundTripError;
  }
  return lot::MeasureRoundTrip(copy(this->GetTemplateImage()), copy(this->GetTargetImage()), images, *this);
}

template <typename TImage, typename TField>
void
OptimalTransportMapFilter<TImage, TField>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "UseTotal: " << m_UseTotal << '\n';
  os << indent << "SquaredDistance: " << m_Result.summary.squaredDistance << '\n';
  os << indent << "Evaluations: " << m_Result.summary.evaluations << '\n';
}
} // namespace itk

#endif
