#ifndef lot_test_report_Drawings_h
#define lot_test_report_Drawings_h

#include "Support.h"

#include "report/Report.h"
#include "report/Svg.h"

#include "itk_png.h"
#include "itksys/Base64.h"

namespace itk::lot::test
{
inline testing::AssertionResult
Holds(const std::string & text, const std::string & part)
{
  constexpr std::size_t shown = 1500;
  return testing::AssertionResult(text.contains(part)) << part << " in " << text.substr(0, shown);
}

inline const Figure &
FindFigure(const Report & report, const std::string & name)
{
  for (const Section & section : report.sections)
  {
    for (const Figure & figure : section.figures)
    {
      if (figure.name == name)
      {
        return figure;
      }
    }
  }
  throw std::runtime_error("no figure " + name);
}

/** A Picture is an image within a drawing. */
struct Picture
{
  Box               box;
  bool              isGrey{};
  std::size_t       columns{};
  std::vector<Tint> pixels{};

  /** Returns the place on the page of the centre of the pixels that pass the test. */
  template <typename TTest>
  Box
  Locate(const TTest & test) const
  {
    const Shape shape{ columns, pixels.size() / columns, 1 };
    Triple      sums{};
    ForEachVoxel(shape, [&](std::size_t pixel, const Shape & index) {
      if (test(pixels[pixel]))
      {
        sums = { sums[0] + ToPoint(index)[0] + 0.5, sums[1] + ToPoint(index)[1] + 0.5, sums[2] + 1 };
      }
    });
    return { box.x + box.width * sums[0] / sums[2] / ToPoint(shape)[0],
             box.y + box.height * sums[1] / sums[2] / ToPoint(shape)[1] };
  }
};

inline std::vector<Picture>
ReadPictures(const std::string & svg)
{
  std::vector<Picture> pictures;
  for (std::size_t at = svg.find("<image"); at != std::string::npos; at = svg.find("<image", at + 1))
  {
    const auto after = [&](const std::string & key) {
      const std::size_t start = svg.find(key, at) + key.size();
      return svg.substr(start, svg.find('\'', start) - start);
    };
    const std::string          text = after("base64,");
    std::vector<unsigned char> bytes(text.size());
    itksysBase64_Decode(reinterpret_cast<const unsigned char *>(text.data()), 0, bytes.data(), text.size());
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    EXPECT_NE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()), 0);
    Picture picture{ { std::stod(after(" x='")),
                       std::stod(after(" y='")),
                       std::stod(after(" width='")),
                       std::stod(after(" height='")) },
                     image.format == PNG_FORMAT_GRAY,
                     image.width,
                     std::vector<Tint>(std::size_t{ image.width } * image.height) };
    image.format = PNG_FORMAT_RGBA;
    EXPECT_NE(png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr), 0);
    pictures.push_back(picture);
  }
  return pictures;
}
} // namespace itk::lot::test

#endif
