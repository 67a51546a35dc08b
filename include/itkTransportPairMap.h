#ifndef itkTransportPairMap_h
#define itkTransportPairMap_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"
#include "itkTransport/MapSummary.h"
#include "itkTransportScanPreparation.h"

namespace itk
{
/** \class TransportPairMap
 * \brief Prepares a template and a target together, and maps the one to the other, as `itk-lot map` does.
 *
 * It serves both dimensions. For images that are ready, or for a pipeline, use OptimalTransportMapFilter.
 * The getters throw until it has been updated.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportPairMap : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportPairMap);

  using Self = TransportPairMap;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportPairMap, TransportAnalysis);

  /** The cohort has two rows: the template, and then the target. */
  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** The preparation is optional. */
  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** The options are those of OptimalTransportMapFilter. */
  itkTransportOptionsMacro(lot::MapOptions);

  /** Returns 2 or 3, which says whether to call GetField2D or GetField3D. */
  unsigned int
  GetImageDimension() const;

  /** Returns the displacements of a 2D pair, on the prepared template's grid. */
  Image<Vector<float, 2>, 2>::Pointer
  GetField2D() const;
  /** Returns the displacements of a 3D pair, on the prepared template's grid. */
  Image<Vector<float, 3>, 3>::Pointer
  GetField3D() const;

  /** Writes the field as WriteTransportField does. */
  void
  WriteField(const std::string & path) const;

  /** Returns two rows: the growth on the prepared template's grid, and the new mass on the prepared target's. They
   * include the ratio of totals only if the preparation makes totals meaningful. */
  TransportCohort::Pointer
  GetGrowthImages() const;

  const lot::MapSummary &
  GetSummary() const;

  /** Returns the Wasserstein distance, in physical units. */
  double
  GetDistance() const;

  /** Returns the target's total over the template's, or NaN if the scans declare different units and no reference
   * region brings them to one. */
  double
  GetTotalRatio() const;

  /** Returns the time that the map took, without reading and preparing. */
  double
  GetSolveSeconds() const;

  /** Returns the L1 distance between the pushed template and the target, from 0 to 2. It costs one pushforward. */
  double
  ComputeRoundTripError() const;

  /** Returns what a user should know of the last run. */
  std::vector<std::string>
  GetNotes() const;

  /** Returns the line of JSON that `itk-lot map --json` prints. It costs one pushforward. */
  std::string
  ComputeJsonSummary() const;

  /** Returns a row for each time, where 0 gives the template and 1 the target. The total changes geometrically from one
   * to the other, or stays the template's if there is no ratio of totals. Growth that includes that ratio sets the
   * total itself. */
  TransportCohort::Pointer
  ComputeGeodesic(const std::vector<double> & times) const;

  /** Returns evenly spaced times, counting both ends. */
  static std::vector<double>
  ListGeodesicTimes(unsigned int steps);

  /** Writes evenly spaced images of the geodesic, counting both ends, and their cohort.csv to a new or empty folder. */
  void
  WriteGeodesic(const std::string & folder, unsigned int steps) const;

protected:
  TransportPairMap();
  ~TransportPairMap() override;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  struct Run;
  const Run &
  GetRun() const;

  lot::MapOptions      m_Options;
  std::unique_ptr<Run> m_Run;
};
} // namespace itk

#endif
