#include "report/Svg.h"

#include "base/Error.h"

#include "itk_png.h"
#include "itksys/Base64.h"

#include <kainjow/mustache.hpp>

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace itk::lot
{
namespace
{
template <typename... TParts>
std::string
Element(const TParts &... parts)
{
  return Text(std::setprecision(5), parts..., '\n');
}

std::string
EncodePng(std::size_t columns, const std::vector<Colour> & pixels)
{
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.format = PNG_FORMAT_RGB;
  image.width = static_cast<png_uint_32>(columns);
  image.height = static_cast<png_uint_32>(pixels.size() / columns);
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string      bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
  {
    Fail("a picture could not be encoded: ", image.message);
  }
  return bytes.substr(0, size);
}
} // namespace

void
Svg::AddText(double x, double y, const std::string & text, const char * anchor, const char * colour, bool isTurned)
{
  std::string escaped = kainjow::mustache::html_escape(text);
  std::replace_if(
    escaped.begin(), escaped.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
  m_Body += Element("<text transform='translate(",
                    x,
                    ' ',
                    y,
                    isTurned ? ") rotate(-90" : "",
                    ")' text-anchor='",
                    anchor,
                    "' fill='",
                    colour,
                    "'>",
                    escaped,
                    "</text>");
}

void
Svg::AddLine(const std::vector<double> & x,
             const std::vector<double> & y,
             const std::string &         colour,
             double                      width,
             bool                        isDashed)
{
  std::string points;
  for (std::size_t index = 0; index < x.size(); ++index)
  {
    points += Text(std::setprecision(5), x[index], ',', y[index], ' ');
  }
  m_Body += Element("<polyline fill='none' stroke='",
                    colour,
                    "' stroke-width='",
                    width,
                    isDashed ? "' stroke-dasharray='4 4" : "",
                    "' points='",
                    points,
                    "'/>");
}

void
Svg::AddDot(double x, double y, const std::string & colour)
{
  m_Body += Element("<circle cx='", x, "' cy='", y, "' r='3' fill-opacity='0.75' fill='", colour, "'/>");
}

void
Svg::AddArrow(double x, double y, double right, double down)
{
  const double head = std::min(0.45, 4 / std::hypot(right, down));
  const double tipX = x + right;
  const double tipY = y + down;
  AddLine({ x, tipX, tipX - head * (right + down / 2), tipX, tipX - head * (right - down / 2) },
          { y, tipY, tipY - head * (down - right / 2), tipY, tipY - head * (down + right / 2) },
          "#e4572e",
          1.2);
}

void
Svg::AddPixels(const Box & box, std::size_t columns, const std::vector<Colour> & pixels)
{
  m_Body += Element("<image x='",
                    box.x,
                    "' y='",
                    box.y,
                    "' width='",
                    box.width,
                    "' height='",
                    box.height,
                    "' preserveAspectRatio='none' xlink:href='",
                    ToDataUrl("image/png", EncodePng(columns, pixels)),
                    "'/>");
}

std::string
Svg::Finish(double width, double height) const
{
  return Element(
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='",
    width,
    "' height='",
    height,
    "' viewBox='0 0 ",
    width,
    ' ',
    height,
    "' font-family='Helvetica, Arial, sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n",
    m_Body,
    "</svg>");
}

std::string
ToDataUrl(const std::string & type, const std::string & bytes)
{
  std::string text(bytes.size() / 3 * 4 + 8, '\0');
  text.resize(itksysBase64_Encode(reinterpret_cast<const unsigned char *>(bytes.data()),
                                  bytes.size(),
                                  reinterpret_cast<unsigned char *>(text.data()),
                                  0));
  return "data:" + type + ";base64," + text;
}

std::string
WithDecimals(double number, int decimals)
{
  return std::isnan(number) ? "n/a" : Text(std::fixed, std::setprecision(decimals), number);
}

std::string
Rounded(double number)
{
  return std::isnan(number) ? "n/a"
                            : Text(std::setprecision(std::abs(number) >= 1000 ? 6 : 3),
                                   std::abs(number) >= 1000 ? std::round(number) : number);
}
} // namespace itk::lot
