#ifndef itkTransportMapSummary_h
#define itkTransportMapSummary_h

namespace itk::lot
{
/** How a solve ended. One that does not converge throws instead. */
struct MapSummary
{
  /** The energy of the map, in squared physical units. */
  double squaredDistance{};
  /** Evaluations of the objective on the finest level. */
  unsigned int evaluations{};
  /** The L1 distance between the mass that the plan delivers and the target. */
  double marginalError{};
};

/** What a map filter learns, besides the field. */
struct MapResult
{
  MapSummary summary;
  double     totalRatio{};
};
} // namespace itk::lot

#endif
