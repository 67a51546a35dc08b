#ifndef itkTransportGroupComparison_h
#define itkTransportGroupComparison_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"
#include "itkTransportScanPreparation.h"
#include "itkTransport/StudyResults.h"

namespace itk
{
/** \class TransportGroupComparison
 * \brief Transport-based morphometry: whether groups differ, or images follow a variable, and where.
 *
 * It tests the maps as a whole, finds the direction in the tangent plane that follows the variable, and locates the
 * change by uptake gained and lost. The tests permute whole subjects, and adjust for covariates.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportGroupComparison : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportGroupComparison);

  using Self = TransportGroupComparison;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportGroupComparison, TransportAnalysis);

  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** The preparation is optional. */
  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** The optional atlas is an image of labels in the common space, for a table by region. */
  itkSetStringMacro(AtlasFileName);
  itkGetStringMacro(AtlasFileName);

  /** The optional underlay is an image in the common space, on any grid, over which the report draws the change. */
  itkSetStringMacro(UnderlayFileName);
  itkGetStringMacro(UnderlayFileName);

  itkTransportOptionsMacro(lot::ComparisonOptions);

  /** The variable is required, and names a column of groups or of numbers. */
  itkTransportChoiceMacro(Variable, "by");

  /** Picks two groups. The change is the first minus the second. */
  void
  SetContrast(const std::string & group, const std::string & controls)
  {
    this->SetOption("contrast", group + "\n" + controls);
  }

  void
  AddCovariate(const std::string & column)
  {
    this->SetOption("adjust", this->GetOption("adjust") + "\n" + column);
  }

  /** With a column of visits or times, each subject's change over it is what is compared. */
  itkTransportChoiceMacro(TimeColumn, "time");

  /** There are 999 permutations by default. */
  itkTransportNumberMacro(NumberOfPermutations, unsigned int, permutations);

  const lot::Comparison &
  GetResult() const;

  double
  GetGlobalPValue() const
  {
    return this->GetResult().globalP;
  }

  /** Returns the text of clusters.csv. */
  std::string
  GetClusterTable() const;

  /** Returns the text of scores.csv. */
  std::string
  GetScoreTable() const;

  /** Returns the text of regions.csv, which has no rows without an atlas. */
  std::string
  GetRegionTable() const;

  /** Returns the text of comparison.json. */
  std::string
  GetJsonSummary() const;

  /** Returns the report as one page of HTML. */
  std::string
  ComputeReport() const;

  /** Returns the displacements of 2D scans over one step along the variable. */
  Image<Vector<float, 2>, 2>::Pointer
  GetField2D() const;

  /** Returns the displacements of 3D scans over one step along the variable. */
  Image<Vector<float, 3>, 3>::Pointer
  GetField3D() const;

  /** Returns the images at -2 to 2 such steps and then, with a reach, the rise in the logarithm of the growth over one.
   */
  TransportCohort::Pointer
  GetDirectionImages() const;

  /** Returns six rows: the mean image, the change, its t or F statistic, its clusters' family-wise p-values, the
   * voxels' own, and the change in percent. */
  TransportCohort::Pointer
  GetImages() const;

  /** Returns the findings in plain sentences, and then the notes. */
  std::vector<std::string>
  GetSummary() const;

  /** Writes report.html, its figures, the images, the tables and comparison.json to a new or empty folder. */
  void
  Write(const std::string & folder, const std::string & commandLine = "") const;

protected:
  TransportGroupComparison();
  ~TransportGroupComparison() override = default;

  void
  VerifyInputInformation() const override;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::ComparisonOptions                 m_Options;
  std::string                            m_AtlasFileName;
  std::string                            m_UnderlayFileName;
  std::shared_ptr<const lot::Comparison> m_Result;
};
} // namespace itk

#endif
