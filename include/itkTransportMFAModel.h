#ifndef itkTransportMFAModel_h
#define itkTransportMFAModel_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportCohort.h"
#include "itkTransport/Sample.h"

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
class LinearOptimalTransport_EXPORT TransportMFAModel : public DataObject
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
  /** Returns the names of the options that the model keeps, of its fit and of its preparation. */
  std::vector<std::string>
  GetOptionNames() const;
  /** Returns an option of the fit or of the preparation, by its name on the command line. */
  std::string
  GetOption(const std::string & name) const;

  /** Returns the name of the column whose numbers the model predicts. It is empty for any other model. */
  std::string
  GetOutcome() const
  {
    return this->GetOptions().outcome;
  }

  /** Returns the columns whose effects the model removes. A cohort that it is applied to must have them. */
  std::vector<std::string>
  GetAdjustedColumns() const
  {
    return this->GetOptions().adjust;
  }

  /** Returns the columns that a sample can be given, in the order of a code's cells. */
  std::vector<std::string>
  GetConditionColumns() const;

  /** Returns the labels in order, or none if the cohort had none. */
  std::vector<std::string>
  GetLabels() const;
  /** Returns each label's share of the training images. */
  std::vector<double>
  GetPriors() const;
  /** Returns priors for a classifier, from "equal" or from a LABEL=SHARE for each label. No words give no priors. */
  std::vector<double>
  ParsePriors(const std::vector<std::string> & words) const;

  unsigned int
  GetNumberOfPlanes() const;
  std::string
  GetPlaneLabel(unsigned int plane) const;
  double
  GetPlanePrior(unsigned int plane) const;
  unsigned int
  GetNumberOfComponents(unsigned int plane) const;
  /** Returns the variance along each component, in squared physical units. */
  std::vector<double>
  GetVariances(unsigned int plane) const;
  /** Returns the variance along each direction that no component spans. */
  double
  GetNoiseVariance(unsigned int plane) const;

  /** Returns the template in the training images' units. lot::ToItkImage turns a raster into an ITK image. */
  lot::Raster
  GetTemplate(unsigned int plane) const;
  lot::Raster
  GetMean(unsigned int plane) const;
  /** Returns the displacement for one standard deviation of a coordinate. */
  lot::Raster
  GetLoading(unsigned int plane, unsigned int component) const;
  /** Returns the rise in the logarithm of the growth for the same step. It is zero for a balanced model. */
  lot::Raster
  GetGrowthLoading(unsigned int plane, unsigned int component) const;

  /** Returns the reach that the fit used, which is infinite for a balanced model. */
  double
  GetReach() const;

  /** Returns one row for each plane, with its label. */
  TransportCohort::Pointer
  GetTemplates() const;

  /** Returns whether the posteriors were calibrated on held-out folds. That takes four subjects in each class. */
  bool
  IsCalibrated() const;

  /** Returns an image, or a row of a cohort, after the steps that the training images went through. */
  lot::Raster
  Prepare(const DataObject * input, unsigned int row = 0) const;

  /** Returns what a user should know of how the model reads a cohort, such as which DICOM series it takes. */
  std::vector<std::string>
  ReviewCohort(const TransportCohort * cohort) const;

  /** Returns the code of an image, or of each row of a cohort, in the plane that fits it best. A label limits the
   * choice to its own planes. */
  std::vector<lot::Code>
  Encode(const DataObject * input, const std::string & label = "") const;

  /** Returns the codes that Encode gives as the text of a CSV file, which TransportMFASampleWriter can decode. */
  std::string
  EncodeAsTable(const DataObject * input, const std::string & label = "") const;

  /** Returns one image's coordinates in a plane of your choice. */
  std::vector<double>
  EncodeInPlane(const DataObject * image, unsigned int plane) const;

  /** Returns the code of a numbered random sample, from the whole mixture or from one class. */
  lot::Code
  Draw(std::uint64_t number, const std::string & label = "", const lot::SampleOptions & options = {}) const;

  /** Synthesizes an image. Coordinates that are left out count as zero. Zero work units means ITK's default. */
  lot::Sample
  Decode(const lot::Code & code, unsigned int workUnits = 0) const;

  /** Does as Decode, but saves time by leaving the sample's map empty. */
  lot::Sample
  DecodeImage(const lot::Code & code, unsigned int workUnits = 0) const;

  /** Returns what was fitted and chosen, for people to read. */
  std::string
  GetDescription() const;

  void
  Initialize() override;

  /** GetState and SetState are for the module's own filters. */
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
