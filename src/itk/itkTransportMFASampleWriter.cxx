#include "itkTransportMFASampleWriter.h"

#include "base/Execution.h"
#include "base/OptionKinds.h"
#include "cohort/Spelling.h"
#include "io/MapFiles.h"
#include "io/images/ImageFile.h"
#include "io/tables/CodeTable.h"
#include "io/tables/CsvWriter.h"
#include "itk/WritingProgress.h"

#include <algorithm>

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

namespace
{
class SampleNames
{
public:
  explicit SampleNames(const TransportMFASampleWriter & writer)
    : m_Count(writer.GetNumberOfImages())
    , m_Ending(lot::ChooseEnding(writer.GetOptions().folder.format, writer.GetModel()->GetGrid()))
  {}

  std::string
  OfImage(std::size_t number) const
  {
    return "sample-" + lot::Numbered(number, m_Count) + m_Ending;
  }

  lot::MapFiles
  OfMap(std::size_t number) const
  {
    return lot::MapFiles("sample-" + lot::Numbered(number, m_Count));
  }

  std::string
  OfTemplate(unsigned int plane) const
  {
    return lot::Text("templates/plane-", plane, m_Ending);
  }

private:
  std::size_t m_Count;
  std::string m_Ending;
};

/** The columns are those of the codes' cells. */
std::string
TabulateSamples(const TransportMFAModel &        model,
                const std::vector<lot::Code> &   codes,
                const std::vector<std::string> & columns,
                const SampleNames &              names,
                bool                             withFields)
{
  const bool               withGrowth = withFields && model.GetReach() != lot::NoReach;
  std::vector<std::string> headers{ "path", "label", "plane", "synthetic" };
  if (withFields)
  {
    headers.insert(headers.end(), { "field", "template" });
  }
  if (withGrowth)
  {
    headers.insert(headers.end(), { "growth", "new" });
  }

  // A column such as label would be there twice.
  std::vector<std::size_t> written;
  for (std::size_t column = 0; column < columns.size(); ++column)
  {
    if (std::ranges::find(headers, lot::Canonical(columns[column])) == headers.end())
    {
      headers.push_back(columns[column]);
      written.push_back(column);
    }
  }

  lot::CsvWriter table(headers);
  for (std::size_t number = 0; number < codes.size(); ++number)
  {
    const lot::Code & code = codes[number];
    table.Add(names.OfImage(number)).Add(model.GetPlaneLabel(code.plane)).Add(code.plane).Add("yes");
    if (withFields)
    {
      table.Add(names.OfMap(number).field).Add(names.OfTemplate(code.plane));
    }
    if (withGrowth)
    {
      table.Add(names.OfMap(number).growth).Add(names.OfMap(number).newMass);
    }
    for (const std::size_t column : written)
    {
      table.AddTextOrNumber(code.cells[column]);
    }
    table.EndRow();
  }
  return table.GetText();
}
} // namespace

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
TransportMFASampleWriter::Synthesize(bool withMaps, const std::function<void(std::size_t, lot::Sample)> & take)
{
  const TransportMFAModel & model = *this->GetModel();
  std::vector<lot::Code>    codes(this->GetNumberOfImages());
  lot::Execution(*this)
    .Within(1e9 * lot::StorageOptions().memory, lot::CountVoxels(model.GetGrid().size))
    .ForEachItem(codes.size(), [&](std::size_t number, const lot::Execution & threads) {
      const lot::Code    code = this->GetCode(number);
      const unsigned int workUnits = threads.GetItemsAtOnce();
      codes[number] = { code.plane, {}, 0, {}, code.cells };
      take(number, withMaps ? model.Decode(code, workUnits) : model.DecodeImage(code, workUnits));
    });
  m_Table = TabulateSamples(model,
                            codes,
                            m_Source == Source::Random ? model.GetConditionColumns() : std::vector<std::string>(),
                            SampleNames(*this),
                            withMaps);
}

void
TransportMFASampleWriter::WriteTo(const std::string & staged)
{
  const lot::Path   folder = staged;
  const SampleNames names(*this);
  const bool        withFields = m_Options.folder.withFields;
  for (unsigned int plane = 0; withFields && plane < this->GetModel()->GetNumberOfPlanes(); ++plane)
  {
    lot::WriteImage(this->GetModel()->GetTemplate(plane), folder / names.OfTemplate(plane));
  }
  this->Synthesize(withFields, [&](std::size_t number, const lot::Sample & sample) {
    lot::WriteImage(sample.image, folder / names.OfImage(number));
    if (withFields)
    {
      names.OfMap(number).Write({ sample.field, sample.growth, sample.newMass }, folder);
    }
  });
  lot::WriteText(folder / "cohort.csv", m_Table);
}

TransportCohort::Pointer
TransportMFASampleWriter::ComputeImages()
{
  lot::Validate(m_Options);
  this->VerifyPreconditions();
  this->ProcessObject::GetInput("Model")->Update();
  lot::RestartProgress(*this);
  lot::Cohort scans(this->GetNumberOfImages());
  this->Synthesize(false, [&](std::size_t number, lot::Sample sample) {
    scans[number] = { lot::Text("sample ", number), lot::HoldImage(std::move(sample.image)), sample.label };
  });
  auto images = TransportCohort::New();
  images->AddScans(scans);
  return images;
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
