#include "study/Evaluation.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Covariates.h"
#include "cohort/Labels.h"
#include "cohort/Splits.h"
#include "predict/Classifier.h"
#include "predict/Fit.h"
#include "study/Baselines.h"
#include "study/FrozenModel.h"
#include "study/Tally.h"

#include <algorithm>

namespace itk::lot
{
std::size_t
FindLabel(const std::vector<std::string> & labels, const std::string & label)
{
  // A saved model may have two labels with one key.
  auto found = std::ranges::find(labels, label);
  if (found == labels.end())
  {
    found =
      std::ranges::find_if(labels, [key = LabelKey(label)](const std::string & each) { return LabelKey(each) == key; });
  }
  if (found == labels.end())
  {
    Fail("\"", label, "\" is not one of the labels ", ListNames(labels));
  }
  return found - labels.begin();
}

FitOptions
GetFitOptions(const EvaluationOptions & options)
{
  FitOptions fit = options.fit;
  fit.categorical.insert(fit.categorical.end(), options.categorical.begin(), options.categorical.end());
  return fit;
}

namespace
{
class Evaluator
{
public:
  Evaluator(const EvaluationSetup & setup, Notes notes, const Execution & execution)
    : m_Setup(setup)
    , m_Options(setup.options)
  {
    Evaluation & result = m_Run.result;
    result.notes = std::move(notes);
    m_Options.fit = GetFitOptions(setup.options);
    if (setup.frozen)
    {
      m_FrozenPreparation = GetFrozenPreparation(setup);
      // The model brings its own adjustment.
      m_Options.fit.adjust.clear();
      m_Options.fit.outcome = setup.frozen->options.outcome;
    }
    result.outcome = m_Options.fit.outcome;
    if (!result.outcome.empty() && !m_Options.positive.empty())
    {
      Fail("--positive names a label, but ", result.outcome, " is a number; leave it out");
    }
    const ReadOptions & read = (setup.frozen ? m_FrozenPreparation.options : setup.preparation.options).read;
    m_Splits = MakeSplits(
      setup.cohort, setup.test, setup.frozen != nullptr, m_Options, read, result.notes, execution.Stage(0, 0));
    result.design = m_Splits.design;
    if (result.outcome.empty())
    {
      SettleLabels();
    }
    if (setup.frozen)
    {
      result.notes.emplace_back("A frozen model has no training scans here, so there are no baselines. It keeps no "
                                "subjects either: make sure that none of these were among them.");
    }
    else
    {
      m_Covariates = EncodeCovariates(m_Splits.cohort, m_Options.covariates, m_Options.fit.categorical, result.notes);
      m_ComparesTotals = !m_Splits.hasMixedUnits || setup.preparation.referenceRegion;
      if (!m_ComparesTotals)
      {
        result.notes.emplace_back("The scans declare different units, so the baselines ignore their totals.");
      }
    }
  }

  EvaluationRun
  Run(const Execution & execution)
  {
    for (std::size_t fold = 0; fold < m_Splits.folds.size(); ++fold)
    {
      if (m_Setup.frozen)
      {
        m_Run.model = m_Setup.frozen;
        Score(fold, *m_Setup.frozen, {}, nullptr, execution);
      }
      else
      {
        FitAndScore(fold, execution.Step(fold, m_Splits.folds.size()));
      }
    }
    Tally(m_Run.result, m_Splits, m_Methods, m_Options.fit.seed);
    return std::move(m_Run);
  }

private:
  /** Spells every scan's label as the evaluation does. */
  void
  SettleLabels()
  {
    Evaluation & result = m_Run.result;
    result.labels = m_Setup.frozen ? m_Setup.frozen->labels : m_Splits.outcome.classes.labels;
    result.positive = m_Options.positive.empty() ? FindPositive(result.labels)
                                                 : result.labels[FindLabel(result.labels, m_Options.positive)];
    for (Scan & scan : m_Splits.cohort)
    {
      scan.label = Concerning(scan.Where(), [&] { return result.labels[FindLabel(result.labels, scan.label)]; });
    }
  }

  /** A class that is commoner in a fold is rarer in its training set, so priors from there would lower the pooled AUC.
   * There are none if the training set's own are to be used. */
  std::vector<double>
  SharePriors(const Outcome & training) const
  {
    if (!m_Splits.isStratified || training.IsNumeric())
    {
      return {};
    }
    const std::vector<Rows> members = m_Splits.outcome.classes.Split();
    std::vector<double>     priors;
    for (const std::string & label : training.classes.labels)
    {
      priors.push_back(static_cast<double>(members[FindLabel(m_Run.result.labels, label)].size()) /
                       static_cast<double>(m_Splits.cohort.size()));
    }
    return priors;
  }

  void
  FitAndScore(std::size_t fold, const Execution & execution)
  {
    const Rows &       rows = m_Splits.folds[fold].training;
    const Cohort       training = Select(m_Splits.cohort, rows);
    const FitOptions & options = m_Options.fit;
    Notes              known;
    const Outcome      outcome = FindOutcome(training, options, known);
    if (!outcome.IsNumeric() && outcome.classes.count < 2)
    {
      Fail(
        "fold ", fold + 1, " leaves fewer than two labels to train on; each label needs more than one subject or site");
    }
    Notes          notes;
    const MapStore store =
      PrepareToFit(training, outcome, options, m_Setup.preparation, m_Setup.storage, notes, execution.Stage(0, 0.08));
    const FoldSource          folds(training, outcome, options.seed, known, store.FindCopies());
    const bool                isLast = fold + 1 == m_Splits.folds.size();
    const auto                model = std::make_shared<Model>(FitModel(
      store, folds, options, notes, execution.Stage(0.08, 0.8), isLast ? FitScope::Whole : FitScope::Decision));
    const std::vector<double> priors = SharePriors(outcome);
    m_FoldCovariates = Standardise(m_Covariates, rows);
    const Baselines baselines(store,
                              SelectRows(m_FoldCovariates, rows),
                              m_Setup.targetRegion.get(),
                              m_ComparesTotals,
                              folds,
                              priors,
                              execution.Stage(0.8, 0.82));
    Score(fold, *model, priors, &baselines, execution.Stage(0.82, 1));
    // Only the last is kept, so that two models are never in memory together.
    if (isLast)
    {
      m_Run.model = model;
      m_Run.training = training;
      m_Run.result.notes.insert(m_Run.result.notes.end(), notes.begin(), notes.end());
    }
  }

  void
  Score(std::size_t                 fold,
        const Model &               model,
        const std::vector<double> & priors,
        const Baselines *           baselines,
        const Execution &           execution)
  {
    std::vector<std::string> names = baselines != nullptr ? baselines->GetNames() : std::vector<std::string>();
    names.insert(names.begin(), "model");
    while (m_Methods.size() < names.size())
    {
      m_Methods.push_back({ names[m_Methods.size()], std::vector<Classification>(m_Splits.cohort.size()) });
    }
    const Preparation & preparation = m_Setup.frozen ? m_FrozenPreparation : model.preparation;
    const Classifier    classifier(model, {}, priors, execution);
    const Rows &        rows = m_Splits.folds[fold].heldOut;
    execution.Within(m_Setup.storage.memory, CountVoxels(preparation.grid.size))
      .ForEachItem(rows.size(), [&](std::size_t item, const Execution & threads) {
        const std::size_t row = rows[item];
        const Scan &      scan = m_Splits.cohort[row];
        Concerning(scan.Where(), [&] {
          const PreparedScan          prepared = Prepare(preparation, scan, threads);
          std::vector<Classification> results =
            baselines != nullptr
              ? baselines->Predict(prepared.density, scan, m_FoldCovariates.row(static_cast<EigenIndex>(row)))
              : std::vector<Classification>();
          results.insert(results.begin(), classifier.Classify(prepared, scan, threads));
          for (std::size_t method = 0; method < results.size(); ++method)
          {
            m_Methods[method].ofRow[row] = WithAllLabels(results[method], model.labels);
          }
        });
      });
  }

  /** A label that the fold never saw gets a posterior of zero. */
  Classification
  WithAllLabels(Classification result, const std::vector<std::string> & seen) const
  {
    std::vector<double> posteriors(m_Run.result.labels.size());
    for (std::size_t label = 0; label < result.posteriors.size(); ++label)
    {
      posteriors[FindLabel(m_Run.result.labels, seen[label])] = result.posteriors[label];
    }
    result.posteriors = std::move(posteriors);
    return result;
  }

  const EvaluationSetup & m_Setup;
  EvaluationOptions       m_Options;
  EvaluationRun           m_Run;
  Splits                  m_Splits;
  MatrixXd                m_Covariates;
  /** These are imputed and scaled by the present fold's training rows. */
  MatrixXd                   m_FoldCovariates;
  bool                       m_ComparesTotals{};
  Preparation                m_FrozenPreparation;
  std::vector<MethodResults> m_Methods;
};
} // namespace

EvaluationRun
Evaluate(const EvaluationSetup & setup, Notes notes, const Execution & execution)
{
  Validate(setup.options);
  return Evaluator(setup, std::move(notes), execution).Run(execution);
}
} // namespace itk::lot
