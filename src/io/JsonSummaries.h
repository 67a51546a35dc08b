#ifndef lot_io_JsonSummaries_h
#define lot_io_JsonSummaries_h

#include "itkTransportChangeResult.h"
#include "itkTransport/MapSummary.h"
#include "itkTransport/Options.h"
#include "itkTransport/StudyResults.h"

namespace itk::lot
{
struct PairSummary
{
  MapSummary map;
  SolverKind solver{};
  /** NaN is written as null. */
  double                   totalRatio{};
  double                   roundTrip{};
  double                   solveSeconds{};
  std::vector<std::string> notes;
};

/** Returns one object on one line. */
std::string
ToJsonText(const PairSummary & summary);

std::string
ToJsonText(const Evaluation & evaluation);

std::string
ToJsonText(const Comparison & comparison);

std::string
ToJsonText(const Change & change);
} // namespace itk::lot

#endif
