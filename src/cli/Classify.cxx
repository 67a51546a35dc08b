#include "cli/Command.h"

#include "cli/Inputs.h"
#include "cli/Progress.h"
#include "io/ImageFile.h"
#include "io/Table.h"

#include "itkTransportBayesianClassifier.h"

namespace itk::lot::cli
{
namespace
{
class ClassifyCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-o,--output", m_Output, "The CSV file to write");
  }

  void
  Run() override
  {
    const auto        cohort = TransportCohort::New();
    std::vector<Path> inputs{ m_Model };
    for (const std::string & input : m_Inputs)
    {
      HasImageEnding(input) ? cohort->AddFile(input) : cohort->Read(input);
      inputs.emplace_back(input);
    }
    CheckOutputFile(m_Output, inputs);
    const auto model = LoadModel(m_Model);
    const auto classifier = TransportBayesianClassifier::New();
    classifier->SetModel(model);
    classifier->SetInput(cohort);
    UpdateWithProgress(*classifier, "Classifying");

    std::vector<std::string> headers{ "path", "predicted" };
    for (const std::string & label : model->GetLabels())
    {
      headers.push_back("p_" + label);
    }
    CsvWriter table(headers);
    for (unsigned int row = 0; row < cohort->GetNumberOfRows(); ++row)
    {
      table.Add(cohort->GetName(row)).Add(classifier->GetLabel(row)).Add(classifier->GetPosteriors(row)).EndRow();
    }
    WriteText(m_Output, table.GetText());
    std::cout << "Classified " << cohort->GetNumberOfRows() << " images, and wrote " << m_Output << std::endl;
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  std::string              m_Output;
};
} // namespace

std::unique_ptr<Command>
MakeClassifyCommand()
{
  return std::make_unique<ClassifyCommand>();
}
} // namespace itk::lot::cli
