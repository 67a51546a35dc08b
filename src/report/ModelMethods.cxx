#include "report/ModelMethods.h"

#include "base/Text.h"
#include "predict/Model.h"
#include "report/Svg.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
std::string
ListClassSizes(const std::vector<std::string> & labels, const Rows & sizes)
{
  std::vector<std::string> parts(labels.size());
  std::transform(
    labels.begin(), labels.end(), sizes.begin(), parts.begin(), [](const std::string & label, std::size_t size) {
      return Text(size, ' ', label);
    });
  return " (" + JoinWithAnd(parts) + ')';
}

/** The last argument qualifies what may differ between folds. */
std::string
WordEmbedding(const Model & model, const std::string & when)
{
  const MapOptions & map = model.meanSpace.GetOptions();
  return Text("Each was represented by its map from the training scans' mean image (Park and Thorpe, 2018), found by ",
              NameTransport(map),
              map.reach == NoReach ? ""
                                   : Text(" with a reach of ",
                                          WriteLength(map.reach),
                                          when,
                                          ", and linearised in displacement and growth (Cai et al., 2022)"),
              '.');
}

void
AddPrediction(std::vector<std::string> & sentences, const Model & model, const std::string & when)
{
  const std::string target = model.PredictsNumbers() ? model.options.outcome : "the class";
  if (model.ensemble.IsFitted())
  {
    constexpr std::array<const char *, SourceNames.size()> names{ "the maps",         "the voxels", "the edges",
                                                                  "the histogram",    "the total",  "local windows",
                                                                  "a combined kernel" };
    std::vector<std::string>                               views;
    for (std::size_t source = 0; source < names.size(); ++source)
    {
      if (std::ranges::any_of(model.ensemble.members, [&](const EnsembleMember & member) {
            return member.source == static_cast<Source>(source);
          }))
      {
        views.emplace_back(names.at(source));
      }
    }
    sentences.push_back(
      Text("Gaussian-process regressions on ",
           JoinWithAnd(views),
           " predicted ",
           target,
           ", and were averaged with weights that follow the cube root of their marginal likelihood."));
  }
  std::vector<std::string> rules;
  for (const auto & rule : model.blend.rules)
  {
    rules.push_back('"' + rule->Describe() + '"');
  }
  if (!rules.empty())
  {
    sentences.push_back(Text(model.ensemble.IsFitted() ? "That average was blended with" : "The class was predicted by",
                             rules.size() == 1 ? " the rule " : " the rules ",
                             JoinWithAnd(rules),
                             when,
                             '.'));
  }
  if (!model.options.adjust.empty())
  {
    sentences.push_back(Text("The features were adjusted for ",
                             JoinWithAnd(model.options.adjust),
                             " by linear regression in the training scans."));
  }
  if (model.PredictsNumbers())
  {
    sentences.push_back(Text(
      model.scale.side != 0 ? Text("As the outcome was skewed, it was learned on a square-root scale", when, ". ") : "",
      "Each prediction's 95% interval came from the errors on held-out training subjects."));
  }
  else if (model.labels.size() > 1)
  {
    sentences.push_back(model.blend.isCalibrated
                          ? "Posterior probabilities were calibrated on held-out training subjects."
                          : Text("A class had too few subjects to calibrate the posterior probabilities", when, '.'));
  }
}
} // namespace

std::vector<std::string>
ListFitMethods(const Model & model)
{
  Rows sizes(model.labels.size());
  for (const TangentPlane & plane : model.planes)
  {
    sizes[plane.classIndex] += plane.members;
  }
  std::vector<std::string> sentences{ Text("A model was fitted to ",
                                           model.planeOfRow.size(),
                                           " scans",
                                           model.IsLabelled() ? ListClassSizes(model.labels, sizes) : "",
                                           '.'),
                                      WordPreparation(model.preparation),
                                      WordEmbedding(model, "") };
  std::size_t              components = 0;
  for (const TangentPlane & plane : model.planes)
  {
    components = std::max(components, plane.variances.size());
  }
  sentences.push_back(
    Text("The scans' variation about ",
         model.planes.size() == 1 ? "one template" : Text("each of ", model.planes.size(), " templates"),
         " was modelled by probabilistic principal component analysis (Tipping and Bishop, 1999) of their maps from "
         "it, with up to ",
         components,
         " components."));
  AddPrediction(sentences, model, "");
  return sentences;
}

std::vector<std::string>
ListEvaluationMethods(const Evaluation &        evaluation,
                      const EvaluationOptions & options,
                      const Model &             model,
                      bool                      isFrozen)
{
  std::set<std::string> subjects;
  std::set<std::size_t> folds;
  std::size_t           unnamed = 0;
  Rows                  sizes(evaluation.labels.size());
  for (const Prediction & each : evaluation.predictions)
  {
    folds.insert(each.fold);
    if (each.subject.empty())
    {
      ++unnamed;
    }
    else
    {
      subjects.insert(each.subject);
    }
    if (evaluation.outcome.empty())
    {
      ++sizes[each.truth];
    }
  }
  const std::string        when = folds.size() > 1 ? " in the last fold" : "";
  std::vector<std::string> sentences{ Text("The prediction of ",
                                           evaluation.outcome.empty() ? "the class" : evaluation.outcome,
                                           " was tested on ",
                                           evaluation.predictions.size(),
                                           " scans",
                                           evaluation.outcome.empty() ? ListClassSizes(evaluation.labels, sizes) : "",
                                           " of ",
                                           subjects.size() + unnamed,
                                           " subjects."),
                                      WordPreparation(model.preparation),
                                      WordEmbedding(model, when) };
  AddPrediction(sentences, model, when);
  sentences.push_back(Text("The design was this: ",
                           itksys::SystemTools::LowerCase(evaluation.design.substr(0, 1)),
                           evaluation.design.substr(1),
                           '.'));
  if (!isFrozen)
  {
    std::vector<std::string> baselines;
    std::transform(evaluation.performances.begin() + 1,
                   evaluation.performances.end(),
                   std::back_inserter(baselines),
                   [](const Performance & each) { return each.name; });
    const bool sharesPriors = folds.size() > 1 && options.groupBy.empty() && evaluation.outcome.empty();
    sentences.push_back(Text("Every step, from preparation to calibration, was fitted to the training scans alone",
                             sharesPriors ? ", except that the priors were the whole cohort's class shares." : "."));
    sentences.push_back(Text("The baselines (",
                             JoinWithAnd(baselines),
                             ") had the same training sets, and those with features were ",
                             evaluation.outcome.empty() ? "shrunken linear discriminants" : "ridge regressions",
                             ", tuned within them."));
  }
  sentences.push_back(Text(
    "The 95% confidence intervals are percentile intervals from 1,000 resamples of subjects, widened where need be to ",
    evaluation.outcome.empty() ? "score intervals for proportions (Wilson, 1927) and for the AUC (Newcombe, 2006)."
                               : "Fisher's interval for the correlation, Student's on a log scale for the errors, and "
                                 "a score interval for the coverage (Wilson, 1927)."));
  return sentences;
}
} // namespace itk::lot
