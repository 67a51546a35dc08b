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
  return lot::MeasureRoundTrip(lot::ToRaster(*this->GetTemplateImage()),
                               lot::ToRaster(*this->GetTargetImage()),
                               { lot::ToRaster(*this->GetOutput()),
                                 lot::ToRaster(*this->GetScalarOutput("Growth")),
                                 lot::ToRaster(*this->GetScalarOutput("NewMass")) },
                               *this);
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
