#include "io/simulation/PetSeries.h"

#include "base/Error.h"
#include "itkTransport/ImageFiles.h"

#include <algorithm>
#include <cmath>
#include <gdcmSequenceOfItems.h>
#include <gdcmWriter.h>

namespace itk::lot
{
namespace
{
using gdcm::VR;

struct TextTag
{
  std::uint32_t tag;
  VR::VRType    kind;
  std::string   text;
};

gdcm::DataElement
MakeElement(TextTag tag)
{
  tag.text.resize((tag.text.size() + 1) / 2 * 2, tag.kind == VR::UI ? '\0' : ' ');
  gdcm::DataElement element(gdcm::Tag(tag.tag), 0, tag.kind);
  element.SetByteValue(tag.text.data(), static_cast<std::uint32_t>(tag.text.size()));
  return element;
}

gdcm::DataElement
MakeWords(std::uint32_t tag, VR::VRType kind, const std::vector<std::uint16_t> & words)
{
  std::string bytes;
  for (const unsigned int word : words)
  {
    bytes += { static_cast<char>(word & 0xFFU), static_cast<char>(word >> 8U) };
  }
  return MakeElement({ tag, kind, bytes });
}

gdcm::DataElement
MakeSequence(std::uint32_t tag, const std::vector<TextTag> & texts)
{
  gdcm::Item item;
  item.SetVLToUndefined();
  for (const TextTag & text : texts)
  {
    item.GetNestedDataSet().Insert(MakeElement(text));
  }
  const auto sequence = gdcm::SequenceOfItems::New();
  sequence->AddItem(item);
  gdcm::DataElement element(gdcm::Tag(tag), 0, VR::SQ);
  element.SetValue(*sequence);
  element.SetVLToUndefined();
  return element;
}
} // namespace

void
WritePetSeries(const Raster & suv, const std::string & patient, unsigned int number, const Path & folder)
{
  constexpr double grams = 70e3;
  constexpr double dose = 370e6;
  constexpr double halfLife = 6586.2;
  constexpr double uptakeTime = 3600;
  constexpr double slope = 0.5;
  const double     storedPerSuv = dose * std::exp2(-uptakeTime / halfLife) / grams / slope;

  const Grid &      grid = suv.grid;
  const std::size_t pixels = grid.size[0] * grid.size[1];
  for (std::size_t slice = 0; slice < grid.size[2]; ++slice)
  {
    gdcm::Writer               writer;
    gdcm::DataSet &            tags = writer.GetFile().GetDataSet();
    const std::string          uid = Text("2.25.", number + 1, "000");
    const std::vector<TextTag> texts{
      { 0x0008'0016, VR::UI, "1.2.840.10008.5.1.4.1.1.128" },
      { 0x0008'0018, VR::UI, Text(uid, 100 + slice) },
      { 0x0008'0021, VR::DA, "20200101" },
      { 0x0008'0022, VR::DA, "20200101" },
      { 0x0008'0031, VR::TM, "110000" },
      { 0x0008'0032, VR::TM, "110000" },
      { 0x0008'0060, VR::CS, "PT" },
      { 0x0008'103E, VR::LO, "Simulated amyloid PET" },
      { 0x0010'0020, VR::LO, patient },
      { 0x0010'1030, VR::DS, Text(grams / 1000) },
      { 0x0020'000D, VR::UI, uid + "001" },
      { 0x0020'000E, VR::UI, uid + "002" },
      { 0x0020'0013, VR::IS, Text(slice + 1) },
      { 0x0020'0032,
        VR::DS,
        Text(
          grid.origin[0], '\\', grid.origin[1], '\\', grid.origin[2] + grid.spacing[2] * static_cast<double>(slice)) },
      { 0x0020'0037, VR::DS, R"(1\0\0\0\1\0)" },
      { 0x0028'0004, VR::CS, "MONOCHROME2" },
      { 0x0028'0030, VR::DS, Text(grid.spacing[1], '\\', grid.spacing[0]) },
      { 0x0028'0051, VR::CS, R"(DECY\ATTN)" },
      { 0x0028'1052, VR::DS, "0" },
      { 0x0028'1053, VR::DS, Text(slope) },
      { 0x0054'1001, VR::CS, "BQML" },
      { 0x0054'1102, VR::CS, "START" },
    };
    for (const TextTag & tag : texts)
    {
      tags.Insert(MakeElement(tag));
    }
    // These are the samples, the rows, the columns, the bits and the sign.
    for (const auto & [element, value] : { std::pair<std::uint32_t, std::size_t>(0x02, 1),
                                           { 0x10, grid.size[1] },
                                           { 0x11, grid.size[0] },
                                           { 0x100, 16 },
                                           { 0x101, 16 },
                                           { 0x102, 15 },
                                           { 0x103, 0 } })
    {
      tags.Insert(MakeWords(0x0028'0000 + element, VR::US, { static_cast<std::uint16_t>(value) }));
    }
    tags.Insert(MakeSequence(0x0054'0016,
                             { { 0x0018'1072, VR::TM, "100000" },
                               { 0x0018'1074, VR::DS, Text(std::lround(dose)) },
                               { 0x0018'1075, VR::DS, Text(halfLife) } }));
    std::vector<std::uint16_t> stored(pixels);
    const float *              first = &suv.values[slice * pixels];
    std::transform(first, first + pixels, stored.begin(), [&](float value) {
      return std::clamp(std::lround(value * storedPerSuv), 0L, 65535L);
    });
    tags.Insert(MakeWords(0x7FE0'0010, VR::OW, stored));

    std::ostringstream bytes;
    writer.GetFile().GetHeader().SetDataSetTransferSyntax(gdcm::TransferSyntax::ExplicitVRLittleEndian);
    writer.SetStream(bytes);
    if (!writer.Write())
    {
      Fail("the slices for ", folder.string(), " could not be encoded");
    }
    WriteText(folder / (Numbered(slice, 0) + ".dcm"), bytes.str());
  }
}
} // namespace itk::lot
