#ifndef itkTransportDeviation_h
#define itkTransportDeviation_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"
#include "itkTransportCohort.h"
#include "itkTransportDeviationResult.h"
#include "itkTransportMFAModel.h"

namespace itk
{
/** \class TransportDeviation
 * \brief Shows where one scan, or each row of a cohort, deviates from the controls to which a model was fitted.
 *
 * Scans are prepared as the controls were. Results are read by row; a single image is row 0. An adjusted model needs a
 * cohort that has the columns for which it is adjusted. The getters throw until it has been updated.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportDeviation : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportDeviation);

  using Self = TransportDeviation;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportDeviation, TransportAnalysis);

  /** The input is a TransportCohort, or an itk::Image of any scalar type. */
  void
  SetInput(const DataObject * scans)
  {
    this->SetPrimaryInput(const_cast<DataObject *>(scans));
  }

  itkTransportOptionsMacro(lot::DeviationOptions);

  /** This label names the controls, in a model that has several and none that is plainly negative. */
  itkTransportChoiceMacro(Controls, "controls");

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** The optional atlas is an image of labels in the common space, whose names are in a dseg.tsv beside it. */
  itkSetMacro(AtlasFileName, std::string);
  itkGetConstMacro(AtlasFileName, std::string);

  /** The optional underlay is an image in the common space, which the figures show in place of the scan. */
  itkSetMacro(UnderlayFileName, std::string);
  itkGetConstMacro(UnderlayFileName, std::string);

  /** If this is on, a row that fails gets an error, and does not stop the others. It is off by default. */
  itkSetMacro(KeepGoing, bool);
  itkGetConstMacro(KeepGoing, bool);
  itkBooleanMacro(KeepGoing);

  unsigned int
  GetNumberOfResults() const;

  /** Throws if the row failed. */
  const lot::Deviation &
  GetResult(unsigned int row = 0) const;

  /** Returns the family-wise p: the chance that a new control would deviate at least as much somewhere. */
  double
  GetPValue(unsigned int row = 0) const
  {
    return this->GetResult(row).strongest.p;
  }

  /** Returns the place of the strongest deviation, in RAS. */
  std::vector<double>
  GetPeak(unsigned int row = 0) const
  {
    const lot::Triple & peak = this->GetResult(row).strongest.peak;
    return { peak.begin(), peak.end() };
  }

  /** Returns the absolute z above which voxels form clusters. */
  double
  GetThreshold() const;

  /** Returns reasons not to trust the result. */
  std::vector<std::string>
  GetFlags(unsigned int row = 0) const;

  std::string
  GetError(unsigned int row = 0) const;

  lot::DeviationImages
  GetRasters(unsigned int row = 0) const;

  /** Returns two rows: the z-map, and the percent change. */
  TransportCohort::Pointer
  GetImages(unsigned int row = 0) const;

  /** Returns the finding in plain sentences. */
  std::string
  GetSummary(unsigned int row = 0) const;

  /** Returns what holds for all rows, such as that the controls are too few. */
  std::vector<std::string>
  GetNotes() const;

  /** Returns the text of deviations.csv. */
  std::string
  GetTable() const;

  /** Returns one row's part of clusters.csv, with the header. */
  std::string
  GetClusterTable(unsigned int row = 0) const;

  /** Returns one row's report as a page of HTML. */
  std::string
  ComputeReport(unsigned int row = 0) const;

  /** Writes the two tables, and each row's images and report, to a new or empty folder. */
  void
  Write(const std::string & folder);

protected:
  TransportDeviation();
  ~TransportDeviation() override = default;

  using Superclass::SetInput;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  struct Run;

  /** Throws unless the last run has this row. */
  const Run &
  GetRun(unsigned int row = 0) const;

  lot::DeviationOptions      m_Options;
  std::string                m_AtlasFileName;
  std::string                m_UnderlayFileName;
  bool                       m_KeepGoing{};
  std::shared_ptr<const Run> m_Run;
};
} // namespace itk

#endif
