#ifndef lot_report_Panels_h
#define lot_report_Panels_h

#include "itkTransport/Raster.h"
#include "report/Report.h"

#include <optional>

namespace itk::lot
{
struct Panel
{
  std::string title;
  Raster      image;
  /** Optional, on the image's grid: a field to draw as arrows, and signed values to draw in colour over the image. */
  std::vector<float> arrows{};
  std::vector<float> overlay{};
};

struct PanelStyle
{
  /** Of the colour bar. */
  std::string unit;
  /** Where the planes of a volume cross. By default, the first image's centre of mass. */
  std::optional<Triple> centre{};
  /** Shows the panels one at a time. */
  bool slides{};
  /** The overlay's scale reaches at least this far, so that a trifling change looks trifling. */
  double leastOverlayTop{};
  /** The title and the notice are written above the pictures. */
  std::string title{};
  std::string notice{};
  /** This follows the length in the arrows' key, as in "2 mm per SD". */
  std::string arrowsPer{};
  /** The edge of this region, on the images' grid, is drawn over every panel. */
  std::vector<bool> outlined{};
};

/** Images on one grid side by side, on one colour scale and in the world's orientation. A volume is shown in three
 * planes, with the patient's right on the left. */
Figure
DrawPanels(const std::string &        name,
           const std::string &        caption,
           const std::vector<Panel> & panels,
           const PanelStyle &         style);

/** Such as "+2 SD". */
std::string
NameDeviations(int deviations);
} // namespace itk::lot

#endif
