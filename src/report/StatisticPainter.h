#ifndef lot_report_StatisticPainter_h
#define lot_report_StatisticPainter_h

#include "report/ColourScale.h"
#include "report/Sheet.h"
#include "report/StatisticFigures.h"

namespace itk::lot
{
/** A StatisticPainter draws the layers that all figures of a statistic share. It keeps a reference to the map. */
class StatisticPainter
{
public:
  explicit StatisticPainter(const StatisticMap & map);

  /** Each lattice is cropped to what there is to see. */
  const Grid &
  GetUnderlayLattice() const
  {
    return m_UnderlayLattice;
  }
  const Grid &
  GetValueLattice() const
  {
    return m_ValueLattice;
  }

  /** The underlay is white at this value. */
  double
  GetUnderlayTop() const
  {
    return m_Greys.GetTop();
  }

  /** These are in ITK's world, and there is at least one. */
  const std::vector<Triple> &
  GetPeaks() const
  {
    return m_Peaks;
  }

  Slice
  SliceValues(const Plane & plane, double level) const;

  /** Returns a cell for each plane, side by side. */
  std::vector<Cell>
  LayOut(const std::vector<Plane> & planes, const Box & room) const;

  void
  DrawUnderlay(Svg & svg, const Cell & cell, double level) const;
  void
  DrawValues(Svg & svg, const Cell & cell, const Slice & slice) const;
  /** Numbers the peaks that the map was given. */
  void
  NumberPeaks(Svg & svg, const Cell & cell, const char * ink) const;

  /** Adds the colour bar beside the pictures, and returns the drawing. */
  std::string
  Finish(Svg & svg, const Box & pictures, bool isOnBlack) const;

private:
  const StatisticMap & m_Map;
  ColourScale          m_Greys;
  ColourScale          m_Colours;
  Grid                 m_Frame;
  Grid                 m_UnderlayLattice;
  Grid                 m_ValueLattice;
  std::vector<Triple>  m_Peaks;
  bool                 m_HasValues{};
};
} // namespace itk::lot

#endif
