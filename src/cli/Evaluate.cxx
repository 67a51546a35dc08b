#include "cli/Command.h"

#include "base/OptionKinds.h"
#include "cli/Inputs.h"
#include "cli/Json.h"
#include "cli/Progress.h"
#include "study/FrozenModel.h"

#include "itkTransportCrossValidator.h"

namespace itk::lot::cli
{
namespace
{
class EvaluateCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("COHORT", m_Cohort, "A table or a folder of labelled images");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow("--test", m_Test, "A cohort to test on, in place of folds");
    arguments.Allow("--model", m_Model, "A model to score on the whole cohort, in place of fitting any");
    arguments.Allow(
      "--target-region", m_TargetRegion, "A mask whose mean uptake is a baseline, such as a cortical composite");
    arguments.Allow(lot::Declare(m_Options));
    m_Preparation.Declare(arguments);
    m_Table.Declare(arguments);
    m_HasFlag = [arguments](const std::string & flag) { return arguments.Has(flag); };
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto validator = TransportCrossValidator::New();
    validator->SetCohort(m_Table.Read({ m_Cohort }));
    validator->SetPreparation(m_Preparation.Make());
    validator->SetTestCohort(m_Test.empty() ? nullptr : m_Table.Read({ m_Test }));
    validator->SetModel(m_Model.empty() ? nullptr : ReadFrozenModel());
    validator->SetTargetRegionFileName(m_TargetRegion);
    validator->SetOptions(m_Options);
    UpdateWithProgress(*validator, "Evaluating");
    WriteFolderWhole(m_Output, [&](const Path & folder) {
      validator->Write(folder.string(), GetCommandLine());
      WriteText(folder / "metrics.json", ToString(ToJson(validator->GetResult()), 2));
    });
    PrintSummary(validator->GetSummary(), m_Output);
  }

private:
  /** Only the command line can tell a default from a flag that asks for it. */
  TransportMFAModel::Pointer
  ReadFrozenModel()
  {
    auto               model = ReadTransportModel(m_Model);
    PreparationOptions preparation = m_Preparation.Make()->GetOptions();
    for (const Option & option : Join(lot::Declare(preparation), lot::Declare(m_Options.fit)))
    {
      if (m_HasFlag("--" + option.name))
      {
        RequireFrozenValue(*model->GetState(), option);
      }
    }
    return model;
  }

  static Json
  ToJson(const Performance & performance, const std::vector<std::string> & labels)
  {
    Json json;
    for (const auto & [name, estimate] : performance.metrics)
    {
      json[name] = estimate.value;
      json[name + "_interval"] = { estimate.low, estimate.high };
    }
    for (std::size_t label = 0; label < labels.size(); ++label)
    {
      const Estimate & estimate = performance.sensitivities[label];
      json["sensitivities"][labels[label]] = estimate.value;
      json["sensitivities_interval"][labels[label]] = { estimate.low, estimate.high };
    }
    json["calibration_error"] = performance.calibrationError;
    return json;
  }

  static Json
  ToJson(const Evaluation & evaluation)
  {
    Json json = ToJson(evaluation.performances[0], evaluation.labels);
    json.update({ { "design", evaluation.design },
                  { "scans", evaluation.predictions.size() },
                  { "labels", evaluation.labels },
                  { "positive", evaluation.positive },
                  { "confusion", evaluation.confusion },
                  { "sites", Json::object() },
                  { "baselines", Json::object() },
                  { "notes", evaluation.notes } });
    for (const SiteResult & site : evaluation.sites)
    {
      json["sites"][site.name] = { { "counts", site.counts }, { "accuracy", site.accuracy } };
    }
    for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
    {
      const Performance & baseline = evaluation.performances[index];
      Json &              entry = json["baselines"][baseline.name] = ToJson(baseline, evaluation.labels);
      entry.update({ { "lead", baseline.lead.value },
                     { "lead_interval", { baseline.lead.low, baseline.lead.high } },
                     { "wins", baseline.lead.low > 0 } });
    }
    return json;
  }

  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Test;
  std::string          m_Model;
  std::string          m_TargetRegion;
  EvaluationOptions    m_Options;
  PreparationArguments m_Preparation;
  TableArguments       m_Table{ MostScans };

  std::function<bool(const std::string &)> m_HasFlag;
};
} // namespace

std::unique_ptr<Command>
MakeEvaluateCommand()
{
  return std::make_unique<EvaluateCommand>();
}
} // namespace itk::lot::cli
