#include "cli/SampleFolder.h"

#include "base/Execution.h"
#include "base/OptionKinds.h"
#include "cli/Progress.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"

namespace itk::lot::cli
{
namespace
{
const std::vector<std::string> Formats{ "auto", "nii", "nii.gz", "nrrd", "mha" };
}

void
SampleFolder::Declare(Arguments & arguments)
{
  arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
  arguments.Allow(
    { ChoiceOption("format", "The images' format; auto is nii for 3D and nrrd for 2D", m_Format, Formats) });
  arguments.Allow("--fields", m_WithFields, "Also write the templates, and each image's field from its own");
}

void
SampleFolder::Write(const TransportMFAModel &                model,
                    std::size_t                              count,
                    const std::function<Code(std::size_t)> & codeOf) const
{
  const std::string ending =
    m_Format == Format::Auto ? DefaultEnding(model.GetGrid()) : "." + Formats[static_cast<std::size_t>(m_Format)];
  const auto               templateName = [&](unsigned int plane) { return Text("templates/plane-", plane, ending); };
  std::vector<std::string> headers{ "path", "label", "plane", "synthetic", "field", "template" };
  headers.resize(m_WithFields ? 6 : 4);
  WriteFolderWhole(m_Output, [&](const Path & folder) {
    for (unsigned int plane = 0; m_WithFields && plane < model.GetNumberOfPlanes(); ++plane)
    {
      WriteImage(model.GetTemplate(plane), folder / templateName(plane));
    }
    const Execution execution =
      Execution::WithDefaultThreads().Within(1e9 * StorageOptions().memory, CountVoxels(model.GetGrid().size));
    const std::size_t         batch = 8 * std::size_t{ execution.GetItemsAtOnce() };
    const auto                nameOf = [count](std::size_t number) { return "sample-" + Numbered(number, count); };
    std::vector<unsigned int> planes(count);
    Progress                  progress("Synthesizing");
    for (std::size_t first = 0; first < count; first += batch)
    {
      execution.ForEachItem(std::min(batch, count - first), [&](std::size_t item, const Execution & threads) {
        const std::size_t number = first + item;
        const Sample      sample = model.Decode(codeOf(number), threads.GetItemsAtOnce());
        planes[number] = sample.code.plane;
        WriteImage(sample.image, folder / (nameOf(number) + ending));
        if (m_WithFields)
        {
          WriteField(sample.field, folder / "fields" / (nameOf(number) + ".nrrd"));
        }
      });
      progress.Show(std::min(1.0, static_cast<double>(first + batch) / static_cast<double>(count)));
    }

    CsvWriter table(headers);
    for (std::size_t number = 0; number < count; ++number)
    {
      table.Add(nameOf(number) + ending).Add(model.GetPlaneLabel(planes[number])).Add(planes[number]).Add("yes");
      if (m_WithFields)
      {
        table.Add("fields/" + nameOf(number) + ".nrrd").Add(templateName(planes[number]));
      }
      table.EndRow();
    }
    WriteText(folder / "cohort.csv", table.GetText());
  });
  std::cout << "Wrote " << count << " images and cohort.csv to " << m_Output << '\n';
}
} // namespace itk::lot::cli
