#include "Inputs.h"
#include "Progress.h"

#include "itkLOTEmbeddingFilter.h"
#include "itkTransport/ImageFiles.h"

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
    if (!m_Template.empty())
    {
      // With a template, one scan is cohort enough, so a 4D file is a dynamic scan.
      m_Table.SetReader(&TransportCohort::Read);
    }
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
        const Raster templateImage = ReadImage(m_Template);
        filter->SetTemplateImage(Concerning(m_Template, [&] { return ToItkImage<ImageType>(templateImage); }));
      }
      UpdateWithProgress(*filter, "Embedding");
      PrintNotes(filter->GetNotes());
      ShowProgress(*filter, "Writing", [&] { filter->Write(m_Output); });
    });
    std::cout << "Wrote the template, " << cohort->GetNumberOfRows() << " fields, embedding.csv and distances.csv to "
              << m_Output << std::endl;
  }

private:
  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Template;
  EmbeddingOptions     m_Options;
  PreparationArguments m_Preparation;
  TableArguments       m_Table{ &TransportCohort::ReadToFit };
};
} // namespace

std::unique_ptr<Command>
MakeEmbedCommand()
{
  return std::make_unique<EmbedCommand>();
}
} // namespace itk::lot::cli
