#ifndef itkOptimalTransportMapFilter_h
#define itkOptimalTransportMapFilter_h

#include "itkImageToImageFilter.h"
#include "itkTransport/Bridge.h"
#include "itkTransport/MapSummary.h"
#include "itkTransport/Options.h"

#include <optional>

namespace itk
{
/** \class OptimalTransportMapFilter
 * \brief The optimal transport map from a template to a target, for the quadratic cost in physical space.
 *
 * Both images are scaled to unit mass; negative and NaN voxels hold none. They may lie on different grids. The output
 * is v = T - id on the template's grid, in physical units and world axes, and zero where the template has no mass.
 * As a DisplacementFieldTransform it takes a point of the template to where its mass went.
 *
 * With a reach, mass may also grow or fade. The target is then the template times the growth, pushed along the field,
 * plus the new mass, which is what appeared out of the template's reach.
 *
 * A solve that does not converge throws.
 *
 * \sa PushforwardImageFilter
 * \ingroup LinearOptimalTransport
 */
template <typename TImage, typename TField = lot::FieldImage<TImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT OptimalTransportMapFilter : public ImageToImageFilter<TImage, TField>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OptimalTransportMapFilter);

  using Self = OptimalTransportMapFilter;
  using Superclass = ImageToImageFilter<TImage, TField>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using ImageType = TImage;
  using FieldType = TField;
  using ScalarImageType = Image<float, TImage::ImageDimension>;

  itkNewMacro(Self);
  itkTypeMacro(OptimalTransportMapFilter, ImageToImageFilter);

  /** The first input. */
  itkSetInputMacro(TemplateImage, ImageType);
  itkGetInputMacro(TemplateImage, ImageType);

  /** The second input. */
  itkSetInputMacro(TargetImage, ImageType);
  itkGetInputMacro(TargetImage, ImageType);

  itkTransportOptionsMacro(lot::MapOptions);

  /** "smooth", the default, gives a debiased entropic map, resolved below the voxel. "exact" gives the barycentric map
   * of the linear program's optimal plan, and takes none of the next three settings. */
  itkTransportChoiceMacro(Solver, "solver");

  /** Epsilon, in units of the template's in-plane voxel side squared. The default, 1, is the least. */
  itkTransportNumberMacro(Blur, double, blur);

  /** The L1 error allowed in the mass delivered. From 1e-5 to 0.1; the default is 1e-3. */
  itkTransportNumberMacro(Tolerance, double, tolerance);

  /** The limit on each level of resolution. The default is 1000. */
  itkTransportNumberMacro(MaximumNumberOfEvaluations, unsigned int, maximumEvaluations);

  /** The distance, in physical units, beyond which mass grows or fades rather than moves. The default is infinite,
   * which gives balanced transport. Zero takes a quarter of the template's radius, and at least two voxels. */
  itkTransportNumberMacro(Reach, double, reach);

  /** Whether the growth includes the ratio of the images' totals. It is off by default, so that units do not matter. */
  itkSetMacro(UseTotal, bool);
  itkGetConstMacro(UseTotal, bool);
  itkBooleanMacro(UseTotal);

  /** The factor on each voxel of the template before it moves. It is an output, on the template's grid. */
  ScalarImageType *
  GetGrowthOutput()
  {
    return this->GetScalarOutput("Growth");
  }

  /** What is added after the push, in the template's units. It is an output, on the target's grid. */
  ScalarImageType *
  GetNewMassOutput()
  {
    return this->GetScalarOutput("NewMass");
  }

  /** The squared Wasserstein distance, in squared physical units. With a reach, it counts growth too. */
  double
  GetSquaredDistance() const
  {
    return m_Result.summary.squaredDistance;
  }

  double
  GetDistance() const
  {
    return std::sqrt(this->GetSquaredDistance());
  }

  /** The target's mass over the template's, before both were scaled. */
  double
  GetTotalRatio() const
  {
    return m_Result.totalRatio;
  }

  const lot::MapSummary &
  GetSummary() const
  {
    return m_Result.summary;
  }

  /** The sparse plan and the dual potentials. Throws unless the exact solver has run. */
  const lot::TransportPlan &
  GetPlan() const;

  /** The L1 distance between the pushed template and the target, from 0 to 2. A map cannot split a voxel's mass, so
   * this is large when the template is much sharper than the target. It costs one pushforward, which the update
   * itself pays if an input or an output is flagged to release its data. */
  double
  ComputeRoundTripError() const;

protected:
  OptimalTransportMapFilter();
  ~OptimalTransportMapFilter() override = default;

  /** The two grids are free to differ. */
  void
  VerifyInputInformation() const override
  {}

  void
  GenerateInputRequestedRegion() override
  {
    this->ProcessObject::GenerateInputRequestedRegion();
  }

  using Superclass::MakeOutput;
  DataObject::Pointer
  MakeOutput(const ProcessObject::DataObjectIdentifierType & name) override;

  void
  GenerateOutputInformation() override;

  /** Every output is made whole. */
  void
  GenerateOutputRequestedRegion(DataObject *) override;

  void
  GenerateData() override;

  /** The inputs' flags are hidden during GenerateData, so only here can the filter see what will be released. */
  void
  ReleaseInputs() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  ScalarImageType *
  GetScalarOutput(const std::string & name) const
  {
    return static_cast<ScalarImageType *>(const_cast<DataObject *>(this->ProcessObject::GetOutput(name)));
  }

  bool            m_UseTotal{};
  lot::MapOptions m_Options;
  lot::MapResult  m_Result;
  /** This is known only if the images were about to be released. */
  std::optional<double> m_RoundTripError;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOptimalTransportMapFilter.hxx"
#endif

#endif
