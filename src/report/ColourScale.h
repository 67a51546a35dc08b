#ifndef lot_report_ColourScale_h
#define lot_report_ColourScale_h

#include "report/Svg.h"

namespace itk::lot
{
/** Returns the least of 1, 2 or 5 times a power of ten that is at least the step. */
double
RoundStepUp(double step);

/** Returns the largest such number that is at most the step. */
double
RoundStepDown(double step);

/** A ColourScale turns values into colours, and draws the bar that says how. */
class ColourScale
{
public:
  enum class Kind : std::uint8_t
  {
    /** This runs from black to white. */
    Grey,
    /** Gain runs from red to yellow, and loss from blue to cyan. */
    Solid,
    /** This has those colours, but lets the picture below show through small values. */
    Fading,
    /** This runs from blue through white to red. */
    Diverging
  };

  /** The scale spans all but the most extreme of the values that are not zero, and reaches at least `leastTop`. */
  ColourScale(Kind kind, const std::vector<float> & values, double leastTop = 0);

  Tint
  operator()(double value) const;

  double
  GetTop() const
  {
    return m_Top;
  }

  /** Draws the bar to the right of the pictures, with text in this ink. Returns the height that both need. */
  double
  DrawBeside(Svg & svg, const Box & pictures, const std::string & unit, const char * ink) const;

  /** This includes the bar's text and its margins. */
  static constexpr double BarWidth = 110;

private:
  Kind   m_Kind;
  double m_Top{};
  double m_Least{};
  double m_Most{};
};
} // namespace itk::lot

#endif
