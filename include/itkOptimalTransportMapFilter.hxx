#ifndef itkOptimalTransportMapFilter_hxx
#define itkOptimalTransportMapFilter_hxx

#include "itkOptimalTransportMapFilter.h"

namespace itk
{
namespace lot
{
MapResult
RunMap(ProcessObject &      filter,
       Raster               templateImage,
       Raster               target,
       const MapOptions &   options,
       std::vector<float> & field);
double
MeasureRoundTrip(Raster templateImage, Raster target, const Raster & field, const ProcessObject & filter);
} // namespace lot

template <typename TImage, typename TField>
OptimalTransportMapFilter<TImage, TField>::OptimalTransportMapFilter()
{
  this->SetPrimaryInputName("TemplateImage");
  this->AddRequiredInputName("TargetImage", 1);
}

template <typename TImage, typename TField>
void
OptimalTransportMapFilter<TImage, TField>::GenerateData()
{
  m_Result = {};
  std::vector<float> field;
  m_Result = lot::RunMap(
    *this, lot::ToRaster(*this->GetTemplateImage()), lot::ToRaster(*this->GetTargetImage()), m_Options, field);
  lot::Fill(*this->GetOutput(), field);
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
                               lot::ToRaster(*this->GetOutput()),
                               *this);
}

template <typename TImage, typename TField>
void
OptimalTransportMapFilter<TImage, TField>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "SquaredDistance: " << m_Result.summary.squaredDistance << '\n';
  os << indent << "Evaluations: " << m_Result.summary.evaluations << '\n';
}
} // namespace itk

#endif
