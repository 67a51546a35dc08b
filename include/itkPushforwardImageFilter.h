#ifndef itkPushforwardImageFilter_h
#define itkPushforwardImageFilter_h

#include "itkImageToImageFilter.h"
#include "itkTransportFieldFile.h"
#include "itkTransport/LabelImage.h"
#include "itkTransport/MapSummary.h"

namespace itk
{
/** \class PushforwardImageFilter
 * \brief Moves an image's mass along a displacement field: (id + time * field) # image.
 *
 * Unlike resampling, this conserves mass, the sum of the values times the voxel volume. Mass that would leave the
 * output grid stays in its border voxels. Negative and NaN voxels hold none. The field must be on the image's grid.
 * If its dictionary marks it as resampling, as in a file from 3D Slicer, mass moves along its inverse.
 *
 * \sa OptimalTransportMapFilter
 * \ingroup LinearOptimalTransport
 */
template <typename TImage,
          typename TField = lot::FieldImage<TImage::ImageDimension>,
          typename TOutputImage = Image<float, TImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT PushforwardImageFilter : public ImageToImageFilter<TImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(PushforwardImageFilter);

  using Self = PushforwardImageFilter;
  using Superclass = ImageToImageFilter<TImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using FieldType = TField;
  using ScalarImageType = Image<float, TImage::ImageDimension>;
  using ReferenceImageType = ImageBase<TImage::ImageDimension>;

  itkNewMacro(Self);
  itkTypeMacro(PushforwardImageFilter, ImageToImageFilter);

  itkSetInputMacro(DisplacementField, FieldType);
  itkGetInputMacro(DisplacementField, FieldType);

  /** Optional: the factor on each voxel before it moves. It must be on the image's grid, and not negative. */
  itkSetInputMacro(GrowthImage, ScalarImageType);
  itkGetInputMacro(GrowthImage, ScalarImageType);

  /** Optional: mass to add after the push, in the image's units and on any grid. */
  itkSetInputMacro(NewMassImage, ScalarImageType);
  itkGetInputMacro(NewMassImage, ScalarImageType);

  /** Optional: an image whose grid the output takes, in place of the input's. */
  itkSetInputMacro(ReferenceImage, ReferenceImageType);
  itkGetInputMacro(ReferenceImage, ReferenceImageType);

  /** 0 gives the image and 1, the default, the map's target. Between them lies the geodesic, along which the root
   * of the growth changes at a constant rate. */
  itkSetMacro(Time, double);
  itkGetConstMacro(Time, double);

  /** Takes the image for a segmentation: each output voxel gets the label that brings it the most volume.
   * The output's pixel type must hold the labels exactly, which float does not above 2^24. */
  itkSetMacro(MoveLabels, bool);
  itkGetConstMacro(MoveLabels, bool);
  itkBooleanMacro(MoveLabels);

protected:
  PushforwardImageFilter();
  ~PushforwardImageFilter() override = default;

  /** The core compares the grids, with a tolerance that real headers meet. */
  void
  VerifyInputInformation() const override
  {}

  void
  GenerateOutputInformation() override;

  void
  GenerateInputRequestedRegion() override
  {
    this->ProcessObject::GenerateInputRequestedRegion();
  }

  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  double m_Time{ 1.0 };
  bool   m_MoveLabels{};
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkPushforwardImageFilter.hxx"
#endif

#endif
