#ifndef itkTransportChange_h
#define itkTransportChange_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"
#include "itkTransportChangeResult.h"
#include "itkTransportScanPreparation.h"

namespace itk
{
/** \class TransportChange
 * \brief Follows one patient: how each lesion grew, shrank, moved, appeared or went between two scans.
 *
 * Totals are kept if both scans declare one calibrated unit. Otherwise the preparation must use totals or have a
 * reference region, or Relative must be on. It serves both dimensions. The getters throw until it has been updated.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportChange : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportChange);

  using Self = TransportChange;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportChange, TransportAnalysis);

  /** The cohort has two rows: the scan before, and then the scan after. */
  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** The preparation is optional. */
  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** The optional regions are an image of labels in the first scan's space, on any grid. The table then has a row for
   * each label, rather than for each lesion that is found. */
  void
  SetRegions(const DataObject * image);
  void
  SetRegionsFileName(const std::string & path);

  itkTransportOptionsMacro(lot::ChangeOptions);

  /** Scales the second scan to the first one's total. It is off by default. */
  itkTransportNumberMacro(Relative, bool, relative);

  const lot::Change &
  GetResult() const;

  /** Returns the text of lesions.csv, whose coordinates are RAS. */
  std::string
  GetLesionTable() const;

  /** Returns two rows: the growth in percent, and the new uptake. */
  TransportCohort::Pointer
  GetImages() const;

  /** Returns the displacements of a 2D pair. */
  Image<Vector<float, 2>, 2>::Pointer
  GetField2D() const;
  /** Returns the displacements of a 3D pair. */
  Image<Vector<float, 3>, 3>::Pointer
  GetField3D() const;

  /** Returns the labels of a 2D pair's lesions. */
  Image<double, 2>::Pointer
  GetLabels2D() const;
  /** Returns the labels of a 3D pair's lesions. */
  Image<double, 3>::Pointer
  GetLabels3D() const;

  double
  GetRoundTripError() const
  {
    return this->GetResult().roundTrip;
  }

  /** Returns the findings in plain sentences, and then the notes. */
  std::vector<std::string>
  GetSummary() const;

  /** Writes the displacements as WriteTransportField does. */
  void
  WriteField(const std::string & path) const;

  /** Returns the report as one page of HTML. */
  std::string
  ComputeReport() const;

  /** Writes report.html, its figures, the images, lesions.csv and change.json to a new or empty folder. */
  void
  Write(const std::string & folder, const std::string & commandLine = "") const;

  ModifiedTimeType
  GetMTime() const override;

protected:
  TransportChange();
  ~TransportChange() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::ChangeOptions                        m_Options;
  std::shared_ptr<const lot::ImageProvider> m_Regions;
  std::string                               m_RegionsFileName;
  std::shared_ptr<const lot::Change>        m_Result;
};
} // namespace itk

#endif
