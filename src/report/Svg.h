#ifndef lot_report_Svg_h
#define lot_report_Svg_h

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace itk::lot
{
/** Makes the text safe between tags and in attributes, in SVG and HTML alike. */
std::string
EscapeMarkup(std::string text);

using Colour = std::array<std::uint8_t, 3>;

/** A Tint is a colour and then its opacity. */
using Tint = std::array<std::uint8_t, 4>;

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
  /** Each stroke runs from its box's corner to the opposite one. */
  void
  AddStrokes(const std::vector<Box> & strokes, const std::string & colour, double width);
  /** A pixel is a byte of grey, a Colour or a Tint. */
  template <typename TPixel>
  void
  AddPixels(const Box & box, std::size_t columns, const std::vector<TPixel> & pixels)
  {
    AddImage(box, columns, pixels.size() / columns, sizeof(TPixel), pixels.data());
  }

  std::string
  Finish(double width, double height, const std::string & ground = "white") const;

private:
  void
  AddImage(const Box & box, std::size_t columns, std::size_t rows, std::size_t channels, const void * pixels);

  std::string m_Body;
};

/** Returns a width that the text is unlikely to pass. */
double
EstimateWidth(const std::string & text);

/** Puts an ellipsis in the middle of text that is wider than this, since names often differ at their ends. */
std::string
Shorten(const std::string & text, double width);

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
