#include "cli/Command.h"

#include "base/Error.h"
#include "cli/Inputs.h"
#include "cli/Progress.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"

#include "itkLOTEmbeddingFilter.h"

namespace itk::lot::cli
{
namespace
{
class EmbedCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("COHORT", m_Cohort, "A table or a folder of images");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow("--template", m_Template, "The template (default: the barycenter of the cohort)");
    arguments.Allow(lot::Declare(m_Options));
    m_Preparation.Declare(arguments);
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto cohort = m_Table.Read({ m_Cohort });
    const auto preparation = m_Preparation.Make();
    WithDimension(preparation->GetImageDimension(cohort), [&](auto dimension) {
      using ImageType = Image<float, dimension>;
      const auto filter = LOTEmbeddingFilter<ImageType>::New();
      filter->SetCohort(cohort);
      filter->SetPreparation(preparation);
      filter->SetOptions(m_Options);
      if (!m_Template.empty())
      {
        const Raster reference = ReadImage(m_Template);
        filter->SetTemplateImage(Concerning(m_Template, [&] { return ToItkImage<ImageType>(reference); }));
      }
      UpdateWithProgress(*filter, "Embedding");
      PrintNotes(filter->GetNotes());
      WriteFolderWhole(m_Output, [&](const Path & folder) { Write(*filter, *cohort, folder); });
    });
    std::cout << "Wrote the template, " << cohort->GetNumberOfRows() << " fields, embedding.csv and distances.csv to "
              << m_Output << std::endl;
  }

private:
  template <typename TFilter>
  static void
  Write(TFilter & filter, const TransportCohort & cohort, const Path & folder)
  {
    const Raster reference = ToRaster(*filter.GetOutput());
    WriteImage(reference, folder / ("template" + DefaultEnding(reference.grid)));

    const unsigned int       rows = cohort.GetNumberOfRows();
    std::vector<std::string> headers{ "path", "label", "field", "distance_to_template" };
    for (std::size_t component = 1; component <= filter.GetCoordinates(0).size(); ++component)
    {
      headers.push_back(Text("pc_", component));
    }
    std::vector<std::string> names{ "path" };
    for (unsigned int row = 0; row < rows; ++row)
    {
      names.push_back(cohort.GetName(row));
    }
    CsvWriter embedding(headers);
    CsvWriter distances(names);
    Progress  progress("Writing");
    for (unsigned int row = 0; row < rows; ++row)
    {
      const std::string field = "fields/" + Numbered(row, rows) + ".nrrd";
      WriteField(ToRaster(*filter.GetEmbedding(row)), folder / field);
      embedding.Add(cohort.GetName(row))
        .Add(cohort.GetLabel(row))
        .Add(field)
        .Add(filter.GetDistanceToTemplate(row))
        .Add(filter.GetCoordinates(row))
        .EndRow();
      distances.Add(cohort.GetName(row)).Add(filter.GetDistances(row)).EndRow();
      progress.Show((row + 1.0) / rows);
    }
    WriteText(folder / "embedding.csv", embedding.GetText());
    WriteText(folder / "distances.csv", distances.GetText());
  }

  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Template;
  EmbeddingOptions     m_Options;
  PreparationArguments m_Preparation;
  TableArguments       m_Table{ MostScans };
};
} // namespace

std::unique_ptr<Command>
MakeEmbedCommand()
{
  return std::make_unique<EmbedCommand>();
}
} // namespace itk::lot::cli
