#include "report/Svg.h"

#include "base/Error.h"

#include "itk_png.h"
#include "itksys/Base64.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace itk::lot
{
namespace
{
constexpr double LetterWidth = 6.8;

/** Returns the byte at which each letter of UTF-8 text starts. */
std::vector<std::size_t>
FindLetters(const std::string & text)
{
  std::vector<std::size_t> starts;
  for (std::size_t byte = 0; byte < text.size(); ++byte)
  {
    if ((static_cast<unsigned char>(text[byte]) & 0xC0U) != 0x80U)
    {
      starts.push_back(byte);
    }
  }
  return starts;
}

template <typename... TParts>
std::string
Element(const TParts &... parts)
{
  return Text(std::setprecision(5), parts..., '\n');
}

std::string
EncodePng(std::size_t columns, std::size_t rows, std::size_t channels, const void * pixels)
{
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.format = (channels > 1 ? PNG_FORMAT_FLAG_COLOR : 0U) | (channels == sizeof(Tint) ? PNG_FORMAT_FLAG_ALPHA : 0U);
  image.width = static_cast<png_uint_32>(columns);
  image.height = static_cast<png_uint_32>(rows);
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string      bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, nullptr) == 0)
  {
    Fail("a picture could not be encoded: ", image.message);
  }
  return bytes.substr(0, size);
}
} // namespace

void
Svg::AddText(double x, double y, const std::string & text, const char * anchor, const char * colour, bool isTurned)
{
  if (text.empty())
  {
    return;
  }
  std::string escaped = EscapeMarkup(text);
  std::ranges::replace_if(escaped, [](unsigned char letter) { return letter < ' '; }, ' ');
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
          "#ff5a1f",
          1.2);
}

void
Svg::AddStrokes(const std::vector<Box> & strokes, const std::string & colour, double width)
{
  std::string path;
  for (const Box & stroke : strokes)
  {
    path += Text(std::fixed,
                 std::setprecision(1),
                 'M',
                 stroke.x,
                 ' ',
                 stroke.y,
                 ' ',
                 stroke.x + stroke.width,
                 ' ',
                 stroke.y + stroke.height);
  }
  m_Body += Element(
    "<path fill='none' stroke-linecap='round' stroke='", colour, "' stroke-width='", width, "' d='", path, "'/>");
}

void
Svg::AddImage(const Box & box, std::size_t columns, std::size_t rows, std::size_t channels, const void * pixels)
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
                    ToDataUrl("image/png", EncodePng(columns, rows, channels, pixels)),
                    "'/>");
}

std::string
Svg::Finish(double width, double height, const std::string & ground) const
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
    "' font-family='Helvetica, Arial, sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='",
    ground,
    "'/>\n",
    m_Body,
    "</svg>");
}

double
EstimateWidth(const std::string & text)
{
  return LetterWidth * static_cast<double>(FindLetters(text).size());
}

std::string
Shorten(const std::string & text, double width)
{
  const std::vector<std::size_t> starts = FindLetters(text);
  const auto                     most = static_cast<std::size_t>(std::max(3.0, width / LetterWidth));
  const std::size_t              half = (most - 1) / 2;
  return starts.size() <= most ? text : text.substr(0, starts[half]) + "…" + text.substr(starts[starts.size() - half]);
}

std::string
EscapeMarkup(std::string text)
{
  for (const auto & [sign, entity] :
       { std::pair("&", "&amp;"), { "<", "&lt;" }, { ">", "&gt;" }, { "\"", "&quot;" }, { "'", "&apos;" } })
  {
    itksys::SystemTools::ReplaceString(text, sign, entity);
  }
  return text;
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
