#ifndef lot_report_StatisticFigures_h
#define lot_report_StatisticFigures_h

#include "itkTransport/Raster.h"
#include "report/Report.h"

namespace itk::lot
{
/** A StatisticMap holds signed values to draw in colour over a grey image. The two share a physical space. */
struct StatisticMap
{
  Raster underlay;
  /** The values have their own grid, and zero is not drawn. */
  Raster      values;
  std::string unit;
  /** The peaks are in RAS, strongest first. Without any, the largest value stands in. */
  std::vector<Triple> peaks{};
  /** The title is written above the pictures. */
  std::string title{};
  /** The notice is a warning that stays with the figure, such as that nothing is significant. */
  std::string notice{};
  /** In a map that no threshold has cut, small values let the underlay show through. */
  bool isUnthresholded{};
  /** The colours reach at least this far, so that a trifling value looks trifling. */
  double leastTop{};
};

/** Draws three planes through each of the first three peaks, or a 2D image with its peaks numbered. */
Figure
DrawPeakSlices(const std::string & name, const std::string & caption, const StatisticMap & map);

/** Draws axial slices from bottom to top, of which some pass through the peaks. A 2D image is drawn as it is. */
Figure
DrawMontage(const std::string & name, const std::string & caption, const StatisticMap & map);

/** Draws the largest value along each line of sight, inside the underlay's outline. */
Figure
DrawProjection(const std::string & name, const std::string & caption, const StatisticMap & map);
} // namespace itk::lot

#endif
