#include "itkTransportMFASampleWriter.h"

#include "base/Execution.h"
#include "base/OptionKinds.h"
#include "cohort/Spelling.h"
#include "io/MapFiles.h"
#include "io/images/ImageFile.h"
#include "io/tables/CodeTable.h"
#include "io/tables/CsvWriter.h"

namespace itk
{
namespace lot
{
std::vector<Option>
Declare(SampleFolderOptions & options)
{
  return {
    FormatOption(options.format),
    FlagOption("fields", "Also write the templates, and each image's field and growth from its own", options.withFields)
  };
}

std::vector<Option>
Declare(WalkOptions & options)
{
  return { NumberOption("plane", "The plane, as info numbers it", options.plane, 0U, 1000000U),
           NumberOption("component", "The component, counted from 1", options.component, 1U, 1000U),
           NumberOption("steps", "How many images", options.steps, 2U, 10000U),
           NumberOption("reach", "How many standard deviations to go each way", options.deviations, 0.0, 100.0) };
}

std::vector<Option>
Declare(SampleWriterOptions & options)
{
  return Join(Declare(options.folder), Join(Declare(options.sample), Declare(options.walk)));
}
} // namespace lot

TransportMFASampleWriter::TransportMFASampleWriter()
{
  this->AddRequiredInputName("Model", 0);
}

void
TransportMFASampleWriter::UseRandomSamples(unsigned int count, const std::string & label)
{
  m_Source = Source::Random;
  m_Count = count;
  m_Label = label;
  this->Modified();
}

void
TransportMFASampleWriter::UseCodeTable(const std::string & path)
{
  m_Codes = lot::ReadCodes(path);
  m_Source = Source::Table;
  m_Count = static_cast<unsigned int>(m_Codes.size());
  this->Modified();
}

void
TransportMFASampleWriter::UseWalk()
{
  m_Source = Source::Walk;
  this->Modified();
}

unsigned int
TransportMFASampleWriter::GetNumberOfImages() const
{
  return m_Source == Source::Walk ? m_Options.walk.steps : m_Count;
}

lot::Code
TransportMFASampleWriter::GetCode(std::size_t number) const
{
  if (m_Source == Source::Random)
  {
    return this->GetModel()->Draw(number, m_Label, m_Options.sample);
  }
  if (m_Source == Source::Table)
  {
    return m_Codes[number];
  }
  const lot::WalkOptions & walk = m_Options.walk;
  lot::Code                code{ walk.plane, std::vector<double>(walk.component), 0 };
  code.coordinates.back() = walk.deviations * (2 * static_cast<double>(number) / (walk.steps - 1) - 1);
  return code;
}

void
TransportMFASampleWriter::GenerateData()
{
  lot::Validate(m_Options);
  lot::WriteFolderWhole(m_FolderName, [&](const lot::Path & staged) { this->WriteTo(staged.string()); });
}

void
TransportMFASampleWriter::WriteTo(const std::string & staged)
{
  const TransportMFAModel & model = *this->GetModel();
  const lot::Path           folder = staged;
  const std::size_t         count = this->GetNumberOfImages();
  const bool                withFields = m_Options.folder.withFields;
  const std::string         ending = lot::ChooseEnding(m_Options.folder.format, model.GetGrid());
  const auto imageName = [&](std::size_t number) { return "sample-" + lot::Numbered(number, count) + ending; };
  const auto mapFiles = [&](std::size_t number) { return lot::MapFiles("sample-" + lot::Numbered(number, count)); };
  const bool withGrowth = withFields && model.GetReach() != lot::NoReach;
  const auto templateName = [&](unsigned int plane) { return lot::Text("templates/plane-", plane, ending); };

  std::vector<std::string> headers{ "path", "label", "plane", "synthetic" };
  if (withFields)
  {
    headers.insert(headers.end(), { "field", "template" });
    for (unsigned int plane = 0; plane < model.GetNumberOfPlanes(); ++plane)
    {
      lot::WriteImage(model.GetTemplate(plane), folder / templateName(plane));
    }
  }
  if (withGrowth)
  {
    headers.insert(headers.end(), { "growth", "new" });
  }

  // A column such as label would be there twice.
  const std::vector<std::string> columns =
    m_Source == Source::Random ? model.GetConditionColumns() : std::vector<std::string>();
  std::vector<std::size_t> written;
  for (std::size_t column = 0; column < columns.size(); ++column)
  {
    if (std::find(headers.begin(), headers.end(), lot::Canonical(columns[column])) == headers.end())
    {
      headers.push_back(columns[column]);
      written.push_back(column);
    }
  }

  std::vector<lot::Code> codes(count);
  lot::Execution(*this)
    .Within(1e9 * lot::StorageOptions().memory, lot::CountVoxels(model.GetGrid().size))
    .ForEachItem(count, [&](std::size_t number, const lot::Execution & threads) {
      const lot::Code    code = this->GetCode(number);
      const unsigned int workUnits = threads.GetItemsAtOnce();
      const lot::Sample  sample = withFields ? model.Decode(code, workUnits) : model.DecodeImage(code, workUnits);
      codes[number] = { code.plane, {}, 0, {}, code.cells };
      lot::WriteImage(sample.image, folder / imageName(number));
      if (withFields)
      {
        mapFiles(number).Write({ sample.field, sample.growth, sample.newMass }, folder);
      }
    });

  lot::CsvWriter table(headers);
  for (std::size_t number = 0; number < count; ++number)
  {
    table.Add(imageName(number)).Add(model.GetPlaneLabel(codes[number].plane)).Add(codes[number].plane).Add("yes");
    if (withFields)
    {
      table.Add(mapFiles(number).field).Add(templateName(codes[number].plane));
    }
    if (withGrowth)
    {
      table.Add(mapFiles(number).growth).Add(mapFiles(number).newMass);
    }
    for (const std::size_t column : written)
    {
      table.AddTextOrNumber(codes[number].cells[column]);
    }
    table.EndRow();
  }
  lot::WriteText(folder / "cohort.csv", table.GetText());
}

void
TransportMFASampleWriter::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "FolderName: " << m_FolderName << '\n';
  os << indent << "NumberOfImages: " << this->GetNumberOfImages() << '\n';
}
} // namespace itk
