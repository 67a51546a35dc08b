#include "cli/SampleFolder.h"

#include "cli/Progress.h"
#include "io/CsvWriter.h"
#include "io/ImageFile.h"
#include "transport/OptionKinds.h"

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
    CsvWriter table(headers);
    Progress  progress("Synthesizing");
    for (std::size_t number = 0; number < count; ++number)
    {
      const Sample      sample = model.Decode(codeOf(number));
      const std::string name = "sample-" + Numbered(number, count);
      WriteImage(sample.image, folder / (name + ending));
      table.Add(name + ending).Add(sample.label).Add(sample.code.plane).Add("yes");
      if (m_WithFields)
      {
        WriteField(sample.field, folder / "fields" / (name + ".nrrd"));
        table.Add("fields/" + name + ".nrrd").Add(templateName(sample.code.plane));
      }
      table.EndRow();
      progress.Show(static_cast<double>(number + 1) / static_cast<double>(count));
    }
    WriteText(folder / "cohort.csv", table.GetText());
  });
  std::cout << "Wrote " << count << " images and cohort.csv to " << m_Output << '\n';
}
} // namespace itk::lot::cli
