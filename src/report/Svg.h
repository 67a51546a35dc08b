#ifndef lot_report_Svg_h
#define lot_report_Svg_h

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace itk::lot
{
using Colour = std::array<std::uint8_t, 3>;

struct Box
{
  double x{};
  double y{};
  double width{};
  double height{};
};

/** A vector drawing. Whatever text it is given stays text. */
class Svg
{
public:
  /** The anchor is "start", "middle" or "end". */
  void
  AddText(double              x,
          double              y,
          const std::string & text,
          const char *        anchor = "middle",
          const char *        colour = "#222",
          bool                isTurned = false);
  void
  AddLine(const std::vector<double> & x,
          const std::vector<double> & y,
          const std::string &         colour,
          double                      width = 1,
          bool                        isDashed = false);
  void
  AddDot(double x, double y, const std::string & colour);
  void
  AddArrow(double x, double y, double right, double down);
  void
  AddPixels(const Box & box, std::size_t columns, const std::vector<Colour> & pixels);

  std::string
  Finish(double width, double height) const;

private:
  std::string m_Body;
};

/** The bytes as a data: URL. */
std::string
ToDataUrl(const std::string & type, const std::string & bytes);

/** To three significant digits. */
std::string
Rounded(double number);

/** NaN gives "n/a". */
std::string
WithDecimals(double number, int decimals);
} // namespace itk::lot

#endif
