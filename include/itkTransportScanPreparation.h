#ifndef itkTransportScanPreparation_h
#define itkTransportScanPreparation_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportCohort.h"

namespace itk
{
namespace lot
{
struct PreparationSetup;
} // namespace lot

/** \class TransportScanPreparation
 * \brief Makes scans ready for transport: one space, one grid, one field of view and one resolution.
 *
 * Give it to an estimator, an embedding filter or a study, or call it on a pair before mapping. A model stores the
 * steps, and repeats them on each image that it classifies. The defaults bring scans in one physical space to one
 * grid, with their mass conserved, and keep the region where all of them have data.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportScanPreparation : public DataObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportScanPreparation);

  using Self = TransportScanPreparation;
  using Superclass = DataObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportScanPreparation, DataObject);

  itkTransportOptionsMacro(lot::PreparationOptions);

  /** The alignment is "none", the default, "centre", "moments", "rigid" or "affine". */
  itkTransportChoiceMacro(Alignment, "align");

  /** The spacing is the side of the working voxels, in physical units. Zero, the default, keeps the scans' own. */
  itkTransportNumberMacro(Spacing, double, spacing);

  /** The smoothing is a Gaussian's full width at half maximum, in physical units. If the cohort states its scanners'
   * resolutions, it is the resolution to reach. The default is zero. */
  itkTransportNumberMacro(Smoothing, double, smooth);

  /** Makes each scan's total a feature. It is off by default, so that units do not matter. */
  itkTransportNumberMacro(UseTotal, bool, useTotal);

  /** Converts each scan to SUV by body weight, from its DICOM tags or BIDS sidecar, and uses totals. */
  itkTransportNumberMacro(Suv, bool, read.suv);

  /** The frames to average are "none", the default, "mean", numbers such as "3-6", or times such as "50-70min". */
  itkTransportChoiceMacro(Frames, "frames");

  /** The mask is an image in the common space, on any grid. Only what lies in it is analysed. */
  void
  SetMask(const DataObject * image);
  void
  SetMaskFileName(const std::string & path);

  /** The reference region is a mask in the common space. Each scan is divided by its mean there, which gives SUVR,
   * and its total becomes a feature. */
  void
  SetReferenceRegion(const DataObject * image);
  void
  SetReferenceRegionFileName(const std::string & path);

  /** Adds a template of a standard space. Each scan is then registered to the templates' best mixture, affinely unless
   * the alignment is "rigid", and the working grid is the first one's. */
  void
  AddSpaceTemplate(const DataObject * image);
  void
  AddSpaceTemplateFileName(const std::string & path);
  void
  ClearSpaceTemplates();

  /** Returns 2 or 3, after checking every header of the cohort. */
  unsigned int
  GetImageDimension(const TransportCohort * cohort) const
  {
    return cohort->GetImageDimension(m_Options.read);
  }

  /** Returns the cohort's rows, prepared together. Each is computed when it is loaded. */
  TransportCohort::Pointer
  Prepare(const TransportCohort * cohort) const;

  /** Returns a template and a target, ready for OptimalTransportMapFilter. The template does not move, and keeps its
   * grid unless a spacing is set. TransportPairMap does both steps. */
  TransportCohort::Pointer
  PreparePair(const TransportCohort * pair) const;

  ModifiedTimeType
  GetMTime() const override;

#ifndef ITK_WRAPPING_PARSER
  /** GetSetup is for the module's own filters. Null gives the defaults. */
  static lot::PreparationSetup
  GetSetup(const Self * preparation);
#endif

protected:
  TransportScanPreparation() = default;
  ~TransportScanPreparation() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::PreparationOptions                                m_Options;
  std::shared_ptr<const lot::ImageProvider>              m_Mask;
  std::shared_ptr<const lot::ImageProvider>              m_ReferenceRegion;
  std::vector<std::shared_ptr<const lot::ImageProvider>> m_Space;
};
} // namespace itk

#endif
