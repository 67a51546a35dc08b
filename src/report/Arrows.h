#ifndef lot_report_Arrows_h
#define lot_report_Arrows_h

#include "report/Panels.h"
#include "report/Sheet.h"

namespace itk::lot
{
/** An ArrowPainter draws a panel's field where its image is bright, with one scale for all slices. */
class ArrowPainter
{
public:
  /** It keeps a reference to the panel. The zoom is that of the cells. */
  ArrowPainter(const Panel & panel, const std::vector<Slice> & slices, double faint, double zoom);

  void
  Draw(Svg & svg, const Cell & cell, const Slice & slice) const;

  /** Draws an arrow of a round length from this place on the page, and says what it stands for. Returns where that
   * ends. */
  double
  DrawKey(Svg & svg, double x, double y, const std::string & per) const;

private:
  /** Returns zero where the image is faint. */
  std::array<double, 2>
  GetVector(const Slice & slice, std::size_t pixel) const;

  const Panel & m_Panel;
  double        m_Faint;
  double        m_Zoom;
  double        m_Magnification{};
};
} // namespace itk::lot

#endif
