#include "study/Evaluation.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Covariates.h"
#include "cohort/Labels.h"
#include "cohort/Splits.h"
#include "predict/Classifier.h"
#include "predict/Fit.h"
#include "statistics/Metrics.h"
#include "study/Baselines.h"
#include "study/FrozenModel.h"

namespace itk::lot
{
std::size_t
FindLabel(const std::vector<std::string> & labels, const std::string & label)
{
  // A saved model may have two labels with one key.
  auto found = std::find(labels.begin(), labels.end(), label);
  if (found == labels.end())
  {
    found = std::find_if(labels.begin(), labels.end(), [key = LabelKey(label)](const std::string & each) {
      return LabelKey(each) == key;
    });
  }
  if (found == labels.end())
  {
    Fail("\"", label, "\" is not one of the labels ", ListNames(labels));
  }
  return found - labels.begin();
}

namespace
{
std::vector<SiteResult>
SummariseSites(const Evaluation & evaluation)
{
  std::vector<std::string> names;
  std::transform(evaluation.predictions.begin(),
                 evaluation.predictions.end(),
                 std::back_inserter(names),
                 [](const Prediction & each) { return each.site; });
  Notes                   known;
  const Classes           groups = GroupByText(names, known);
  std::vector<SiteResult> sites;
  for (const Rows & rows : groups.labels.back().empty() ? std::vector<Rows>() : groups.Split())
  {
    SiteResult site{ groups.labels[sites.size()], Rows(evaluation.labels.size()), 0 };
    for (const Prediction & each : Select(evaluation.predictions, rows))
    {
      ++site.counts[each.truth];
      site.accuracy += each.truth == each.predicted ? 1 : 0;
    }
    site.accuracy /= static_cast<double>(rows.size());
    sites.push_back(site);
  }
  return sites;
}

class Evaluator
{
public:
  Evaluator(const EvaluationSetup & setup, Notes notes, const Execution & execution)
    : m_Setup(setup)
  {
    const EvaluationOptions & options = setup.options;
    Evaluation &              result = m_Run.result;
    result.notes = std::move(notes);
    if (setup.frozen)
    {
      m_FrozenPreparation = GetFrozenPreparation(setup);
    }
    const ReadOptions & read = (setup.frozen ? m_FrozenPreparation.options : setup.preparation.options).read;
    m_Splits =
      MakeSplits(setup.cohort, setup.test, setup.frozen != nullptr, options, read, result.notes, execution.Stage(0, 0));
    result.design = m_Splits.design;
    result.labels = setup.frozen ? setup.frozen->labels : m_Splits.classes.labels;
    result.positive = options.positive.empty() ? FindPositive(result.labels)
                                               : result.labels[FindLabel(result.labels, options.positive)];
    for (Scan & scan : m_Splits.cohort)
    {
      scan.label = Concerning(scan.Where(), [&] { return result.labels[FindLabel(result.labels, scan.label)]; });
    }
    if (setup.frozen)
    {
      result.notes.emplace_back("A frozen model has no training scans here, so there are no baselines. It keeps no "
                                "subjects either: make sure that none of these were among them.");
    }
    else
    {
      m_Covariates = EncodeCovariates(m_Splits.cohort, options.covariates, options.categorical, result.notes);
      m_ComparesTotals = !m_Splits.hasMixedUnits || setup.preparation.referenceRegion;
      if (!m_ComparesTotals)
      {
        result.notes.emplace_back("The scans declare different units, so the baselines ignore their totals.");
      }
    }
    m_Predictions.resize(m_Splits.cohort.size());
  }

  EvaluationRun
  Run(const Execution & execution)
  {
    for (std::size_t fold = 0; fold < m_Splits.folds.size(); ++fold)
    {
      if (m_Setup.frozen)
      {
        m_Run.model = m_Setup.frozen;
        Score(fold, *m_Setup.frozen, nullptr, execution);
      }
      else
      {
        FitAndScore(fold, execution.Step(fold, m_Splits.folds.size()));
      }
    }
    Summarise();
    return std::move(m_Run);
  }

private:
  void
  FitAndScore(std::size_t fold, const Execution & execution)
  {
    const Rows &       rows = m_Splits.folds[fold].training;
    const Cohort       training = Select(m_Splits.cohort, rows);
    const FitOptions & options = m_Setup.options.fit;
    Notes              known;
    const Outcome      outcome{ FindClasses(training, known) };
    if (outcome.classes.count < 2)
    {
      Fail(
        "fold ", fold + 1, " leaves fewer than two labels to train on; each label needs more than one subject or site");
    }
    Notes          notes;
    const MapStore store =
      PrepareToFit(training, outcome, options, m_Setup.preparation, m_Setup.storage, notes, execution.Stage(0, 0.08));
    const FoldSource folds(training, outcome, options.seed, known, store.FindCopies());
    m_FoldCovariates = Standardise(m_Covariates, rows);
    const auto      model = std::make_shared<Model>(FitModel(store, folds, options, notes, execution.Stage(0.08, 0.8)));
    const Baselines baselines(store,
                              SelectRows(m_FoldCovariates, rows),
                              m_Setup.targetRegion.get(),
                              m_ComparesTotals,
                              folds,
                              execution.Stage(0.8, 0.82));
    Score(fold, *model, &baselines, execution.Stage(0.82, 1));
    // Only the last is kept, so that two models are never in memory together.
    if (fold + 1 == m_Splits.folds.size())
    {
      m_Run.model = model;
      m_Run.training = training;
      m_Run.result.notes.insert(m_Run.result.notes.end(), notes.begin(), notes.end());
    }
  }

  void
  Score(std::size_t fold, const Model & model, const Baselines * baselines, const Execution & execution)
  {
    const std::vector<std::string> & labels = m_Run.result.labels;
    m_Names = baselines != nullptr ? baselines->GetNames() : std::vector<std::string>();
    m_Names.insert(m_Names.begin(), "model");
    m_Posteriors.resize(m_Names.size(), MatrixXd::Zero(Count(m_Splits.cohort), Count(labels)));
    // A label that the fold never saw keeps a posterior of zero.
    Rows columns(model.labels.size());
    std::transform(model.labels.begin(), model.labels.end(), columns.begin(), [&](const std::string & label) {
      return FindLabel(labels, label);
    });

    const Preparation & preparation = m_Setup.frozen ? m_FrozenPreparation : model.preparation;
    const Classifier    classifier(model, {}, {}, execution);
    const Rows &        rows = m_Splits.folds[fold].heldOut;
    execution.Within(m_Setup.storage.memory, CountVoxels(preparation.grid.size))
      .ForEachItem(rows.size(), [&](std::size_t item, const Execution & threads) {
        const std::size_t    row = rows[item];
        const Scan &         scan = m_Splits.cohort[row];
        const PreparedScan   prepared = Concerning(scan.Where(), [&] { return Prepare(preparation, scan, threads); });
        const Classification result =
          Concerning(scan.Where(), [&] { return classifier.Classify(prepared, scan, threads); });
        std::vector<VectorXd> posteriors =
          baselines != nullptr
            ? baselines->Classify(prepared.density, m_FoldCovariates.row(static_cast<EigenIndex>(row)))
            : std::vector<VectorXd>();
        posteriors.insert(posteriors.begin(), ToEigen(result.posteriors));
        for (std::size_t method = 0; method < posteriors.size(); ++method)
        {
          for (EigenIndex label = 0; label < Count(columns); ++label)
          {
            m_Posteriors[method](static_cast<EigenIndex>(row), static_cast<EigenIndex>(columns[label])) =
              posteriors[method](label);
          }
        }
        m_Predictions[row] = { scan.name,
                               scan.subject,
                               m_Splits.sites[row],
                               fold + 1,
                               FindLabel(labels, scan.label),
                               FindLabel(labels, result.label),
                               result.typicality,
                               result.flags };
      });
  }

  void
  Summarise()
  {
    Evaluation & result = m_Run.result;
    result.confusion.assign(result.labels.size(), Rows(result.labels.size()));
    Rows tested;
    Rows truth;
    for (std::size_t row = 0; row < m_Predictions.size(); ++row)
    {
      if (const Prediction & prediction = m_Predictions[row]; prediction.fold > 0)
      {
        tested.push_back(row);
        truth.push_back(prediction.truth);
        ++result.confusion[prediction.truth][prediction.predicted];
      }
    }
    result.predictions = Select(m_Predictions, tested);
    result.sites = SummariseSites(result);
    for (MatrixXd & posteriors : m_Posteriors)
    {
      posteriors = SelectRows(posteriors, tested);
    }
    const auto positive =
      result.positive.empty() ? std::nullopt : std::optional(FindLabel(result.labels, result.positive));
    result.performances = MeasurePerformance(m_Posteriors,
                                             truth,
                                             GroupByKey(Select(m_Splits.subjects.ofRow, tested)),
                                             positive,
                                             m_Setup.options.fit.seed,
                                             m_Splits.folds.size() > 1);
    for (std::size_t method = 0; method < m_Names.size(); ++method)
    {
      result.performances[method].name = m_Names[method];
    }
  }

  const EvaluationSetup & m_Setup;
  EvaluationRun           m_Run;
  Splits                  m_Splits;
  MatrixXd                m_Covariates;
  /** These are imputed and scaled by the present fold's training rows. */
  MatrixXd    m_FoldCovariates;
  bool        m_ComparesTotals{};
  Preparation m_FrozenPreparation;
  /** For each row; a fold of zero marks one that was never held out. */
  std::vector<Prediction> m_Predictions;
  /** For each method. */
  std::vector<std::string> m_Names;
  std::vector<MatrixXd>    m_Posteriors;
};
} // namespace

EvaluationRun
Evaluate(const EvaluationSetup & setup, Notes notes, const Execution & execution)
{
  Validate(setup.options);
  return Evaluator(setup, std::move(notes), execution).Run(execution);
}
} // namespace itk::lot
