#ifndef itkTransport_Estimate_h
#define itkTransport_Estimate_h

namespace itk::lot
{
/** An Estimate is a value with a 95% interval. */
struct Estimate
{
  double value{};
  double low{};
  double high{};
};
} // namespace itk::lot

#endif
