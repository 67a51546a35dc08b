#ifndef lot_study_LocalTests_h
#define lot_study_LocalTests_h

#include "itkTransport/Atlas.h"
#include "itkTransport/StudyResults.h"
#include "study/Design.h"
#include "study/MaximumTest.h"

namespace itk::lot
{
/** The tests that say where groups differ. All that it is given must outlive it. */
struct LocalTests
{
  const MapStore &     store;
  const Design &       design;
  const LinearModel &  model;
  const Relabellings & relabellings;
  double               clusterP;
  /** This may be null. */
  const Atlas * atlas;

  /** Sets the change, its images of statistics and p-values, and its clusters. */
  void
  TestUptake(const Contrast & contrast, Comparison & result, const Execution & execution) const;

  /** Adds the clusters of growth and of displacement, after those of uptake. The descriptors are the transport view's.
   */
  void
  TestTransport(const TangentSpace & space,
                const RowStore &     descriptors,
                Comparison &         result,
                const Execution &    execution) const;

  void
  TestRegions(const std::map<double, Rows> & regions, Comparison & result, const Execution & execution) const;
};
} // namespace itk::lot

#endif
