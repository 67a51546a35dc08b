#ifndef itkTransportMFAModel_h
#define itkTransportMFAModel_h

#include "itkTransportCohort.h"
#include "itkTransportSample.h"

#include <memory>

namespace itk
{
namespace lot
{
struct Model;
} // namespace lot

/** \class TransportMFAModel
 * \brief A mixture of factor analysers in the tangent planes of several templates.
 *
 * In each plane, the map from the template to an image is the mean, plus the loadings times standard normal
 * coordinates, plus noise. A model holds no file names or subject identifiers. Its getters throw while it is empty.
 *
 * \sa TransportMFAEstimator, TransportMFAModelReader, TransportMFAModelWriter
 * \ingroup LinearOptimalTransport
 */
class TransportMFAModel : public DataObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMFAModel);

  using Self = TransportMFAModel;
  using Superclass = DataObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportMFAModel, DataObject);

  unsigned int
  GetImageDimension() const
  {
    return this->GetGrid().dimension;
  }

  const lot::Grid &
  GetGrid() const;
  const lot::FitOptions &
  GetOptions() const;
  /** One of those, or of the preparation's, by its name on the command line. */
  std::string
  GetOption(const std::string & name) const;

  /** Sorted. None if the cohort had no labels. */
  std::vector<std::string>
  GetLabels() const;
  /** Each label's share of the training images. */
  std::vector<double>
  GetPriors() const;

  unsigned int
  GetNumberOfPlanes() const;
  std::string
  GetPlaneLabel(unsigned int plane) const;
  double
  GetPlanePrior(unsigned int plane) const;
  unsigned int
  GetNumberOfComponents(unsigned int plane) const;
  /** Along each component, in squared physical units. */
  std::vector<double>
  GetVariances(unsigned int plane) const;
  /** Along each of the other directions. */
  double
  GetNoiseVariance(unsigned int plane) const;

  /** In the training images' units. lot::ToItkImage turns this and the next two into ITK images. */
  lot::Raster
  GetTemplate(unsigned int plane) const;
  lot::Raster
  GetMean(unsigned int plane) const;
  /** The displacement for one standard deviation of a coordinate. */
  lot::Raster
  GetLoading(unsigned int plane, unsigned int component) const;

  /** One row for each plane, with its label. */
  TransportCohort::Pointer
  GetTemplates() const;

  /** Whether the posteriors were calibrated on held-out folds. They are not if a class had under four subjects. */
  bool
  IsCalibrated() const;

  /** An image, or a row of a cohort, after the steps that the training images went through. */
  lot::Raster
  Prepare(const DataObject * input, unsigned int row = 0) const;

  /** For an image, or each row of a cohort: its coordinates in the plane that fits it best, among the label's if one
   * is given. */
  std::vector<lot::Code>
  Encode(const DataObject * input, const std::string & label = "") const;

  /** One image's coordinates in a plane of your choice. */
  std::vector<double>
  EncodeInPlane(const DataObject * image, unsigned int plane) const;

  /** The code of a numbered random sample, from the whole mixture or from one class. */
  lot::Code
  Draw(std::uint64_t number, const std::string & label = "", const lot::SampleOptions & options = {}) const;

  /** Coordinates that are left out count as zero. No number of work units means ITK's default. */
  lot::Sample
  Decode(const lot::Code & code, unsigned int workUnits = 0) const;

  /** What was fitted and chosen, for people to read. */
  std::string
  GetDescription() const;

  void
  Initialize() override;

  /** For the module's own filters. */
  const std::shared_ptr<const lot::Model> &
  GetState() const;
  void
  SetState(std::shared_ptr<const lot::Model> state);

protected:
  TransportMFAModel() = default;
  ~TransportMFAModel() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::shared_ptr<const lot::Model> m_State;
};
} // namespace itk

#endif
