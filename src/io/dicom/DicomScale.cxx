#include "io/dicom/DicomScale.h"

#include "base/Error.h"
#include "io/dicom/DicomDictionary.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <map>

namespace itk::lot
{
namespace
{
/** From a UCUM code or a rescale type. One that Units (0054,1001) has no name for keeps its own, in capitals. */
std::string
SpellUnit(const std::string & code)
{
  static const std::map<std::string, std::string> spellings{
    { "US", "" },
    { "1", "NONE" },
    { "NO UNITS", "NONE" },
    { "{COUNTS}", "CNTS" },
    { "{COUNTS}/S", "CPS" },
    { "{PROPCOUNTS}", "PROPCNTS" },
    { "{PROPCOUNTS}/S", "PROPCPS" },
    { "%", "PCNT" },
    { "BQ/ML", "BQML" },
    { "G/ML", "GML" },
    { "CM2/ML", "CM2ML" },
    { "/CM", "1CM" },
    { "MG/MIN/ML", "MGMINML" },
    { "UMOL/MIN/ML", "UMOLMINML" },
    { "UMOL/ML", "UMOLML" },
    { "ML/MIN/G", "MLMING" },
    { "ML/MIN/ML", "MLMINML" },
    { "ML/G", "MLG" },
    { "ML/ML", "MLML" },
    { "[HNSF'U]", "HU" },
  };
  std::string unit = itksys::SystemTools::UpperCase(ToPrintable(code));
  // A note in braces, such as the kind of SUV, may come before or after the unit.
  const std::size_t open = unit.find("{SUV");
  const std::size_t close = unit.find('}', open);
  if (close != std::string::npos)
  {
    unit.erase(open, close + 1 - open);
  }
  const auto found = spellings.find(unit);
  return found == spellings.end() ? unit : found->second;
}

std::string
GetUnitCode(const DicomTags & mapping)
{
  return mapping.GetFirstItem(dicom::MeasurementUnitsCodeSequence).GetText(dicom::CodeValue);
}

DicomScale
ReadRescaling(const DicomTags & tags, const DicomPixels & pixels)
{
  DicomScale::Range range;
  range.slope = tags.GetNumber(dicom::DoseGridScaling).value_or(tags.GetNumber(dicom::RescaleSlope).value_or(1));
  range.intercept = tags.GetNumber(dicom::RescaleIntercept).value_or(0);
  const DicomTags lookup = tags.GetFirstItem(dicom::ModalityLUTSequence);
  if (lookup.Has(dicom::LUTData))
  {
    range.table = ReadDicomTable(lookup, dicom::LUTDescriptor, dicom::LUTData, pixels.isSigned);
  }
  DicomScale scale{ { range }, {} };
  for (const DicomTag tag : { dicom::Units, dicom::DoseUnits, dicom::ModalityLUTType, dicom::RescaleType })
  {
    scale.unitCode = lookup.Over(tags).GetText(tag);
    scale.unit = SpellUnit(scale.unitCode);
    if (!scale.unit.empty())
    {
      break;
    }
  }
  return scale;
}

DicomScale::Range
ReadRange(const DicomTags & mapping, const DicomPixels & pixels)
{
  DicomScale::Range range;
  range.table.values = mapping.GetNumbers(dicom::RealWorldValueLUTData);
  const bool hasTable = !range.table.values.empty();
  // These two tags have 16 bits, so they cannot bound wider pixels.
  if (pixels.bitsStored <= 16 || hasTable)
  {
    range.first = mapping.GetNumber(dicom::RealWorldValueFirstValueMapped).value_or(range.first);
    range.last = mapping.GetNumber(dicom::RealWorldValueLastValueMapped).value_or(range.last);
    if (pixels.isSigned)
    {
      range.first = AsSignedShort(range.first);
      range.last = AsSignedShort(range.last) < range.first ? range.last : AsSignedShort(range.last);
    }
  }
  range.first = mapping.GetNumber(dicom::DoubleFloatRealWorldValueFirstValueMapped).value_or(range.first);
  range.last = mapping.GetNumber(dicom::DoubleFloatRealWorldValueLastValueMapped).value_or(range.last);
  range.table.first = range.first;
  range.slope = mapping.GetNumber(dicom::RealWorldValueSlope).value_or(1);
  range.intercept = mapping.GetNumber(dicom::RealWorldValueIntercept).value_or(0);
  if (hasTable ? range.last - range.first + 1 != static_cast<double>(range.table.values.size())
               : !mapping.Has(dicom::RealWorldValueSlope))
  {
    Fail("the real-world value mapping is incomplete; export the series again");
  }
  return range;
}

/** Mappings to several units are alternatives. The series' own unit is preferred, then activity, then the first. */
std::string
ChooseUnitCode(const std::vector<DicomTags> & mappings, const std::string & ownUnit)
{
  for (const std::string & unit : { ownUnit, std::string("BQML") })
  {
    for (const DicomTags & mapping : mappings)
    {
      if (!unit.empty() && SpellUnit(GetUnitCode(mapping)) == unit)
      {
        return GetUnitCode(mapping);
      }
    }
  }
  return GetUnitCode(mappings[0]);
}
} // namespace

double
DicomScale::operator()(double stored) const
{
  for (const Range & range : ranges)
  {
    // NaN passes.
    if (!(stored < range.first || stored > range.last))
    {
      return range.table.values.empty() ? stored * range.slope + range.intercept : range.table(stored);
    }
  }
  if (stored != 0)
  {
    Fail("the real-world value mapping does not cover the stored value ", stored, "; export the series again");
  }
  return 0;
}

DicomScale
ReadScale(const DicomTags & tags, const DicomPixels & pixels)
{
  if (pixels.CountChannels() > 1)
  {
    return { { {} }, {} };
  }
  DicomScale                   rescaling = ReadRescaling(tags, pixels);
  const std::vector<DicomTags> mappings = tags.GetItems(dicom::RealWorldValueMappingSequence);
  if (mappings.empty())
  {
    return rescaling;
  }
  const std::string code = ChooseUnitCode(mappings, rescaling.unit);
  DicomScale        scale{ {}, SpellUnit(code), code };
  for (const DicomTags & mapping : mappings)
  {
    if (GetUnitCode(mapping) == code)
    {
      scale.ranges.push_back(ReadRange(mapping, pixels));
    }
  }
  // A mapping that only repeats the rescaling is in the rescaling's unit.
  if (scale.unit.empty() && scale.ranges[0].slope == rescaling.ranges[0].slope)
  {
    scale.unit = rescaling.unit;
  }
  return scale;
}
} // namespace itk::lot
