#include "io/JsonSummaries.h"

#include <nlohmann/json.hpp>

namespace itk::lot
{
namespace
{
using Json = nlohmann::ordered_json;

constexpr int FileIndent = 2;
constexpr int OneLine = -1;

/** A path that is not UTF-8 must not stop the result from being written. */
std::string
Dump(const Json & json, int indent)
{
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json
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
  if (!labels.empty())
  {
    json["calibration_error"] = performance.calibrationError;
  }
  return json;
}

} // namespace

std::string
ToJsonText(const Evaluation & evaluation)
{
  Json json = ToJson(evaluation.performances[0], evaluation.labels);
  json.update({ { "design", evaluation.design }, { "scans", evaluation.predictions.size() } });
  const bool hasLabels = evaluation.outcome.empty();
  json.update(hasLabels ? Json{ { "labels", evaluation.labels },
                                { "positive", evaluation.positive },
                                { "confusion", evaluation.confusion } }
                        : Json{ { "outcome", evaluation.outcome } });
  json.update({ { "sites", Json::object() }, { "baselines", Json::object() }, { "notes", evaluation.notes } });
  for (const SiteResult & site : evaluation.sites)
  {
    json["sites"][site.name] = hasLabels ? Json{ { "counts", site.counts }, { "accuracy", site.accuracy } }
                                         : Json{ { "scans", site.counts[0] },
                                                 { "mean_absolute_error", site.meanAbsoluteError },
                                                 { "mean_error", site.meanError } };
  }
  for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
  {
    const Performance & baseline = evaluation.performances[index];
    Json &              entry = json["baselines"][baseline.name] = ToJson(baseline, evaluation.labels);
    entry.update({ { "lead", baseline.lead.value },
                   { "lead_interval", { baseline.lead.low, baseline.lead.high } },
                   { "wins", baseline.lead.low > 0 } });
  }
  return Dump(json, FileIndent);
}

std::string
ToJsonText(const Comparison & comparison)
{
  const Json json{ { "effect", comparison.effect },
                   { "unit", comparison.unit },
                   { "scans", comparison.scores.size() },
                   { "subjects", comparison.subjects },
                   { "global_p", comparison.globalP },
                   { "score_correlation", comparison.correlation },
                   { "significant_voxels", comparison.significantVoxels },
                   { "significant_voxels_voxelwise", comparison.significantVoxelsAlone },
                   { "cluster_threshold", comparison.clusterThreshold },
                   { "growth_share", comparison.growthShare },
                   { "groups", comparison.groups },
                   { "group_subjects", comparison.groupSubjects },
                   { "notes", comparison.notes } };
  return Dump(json, FileIndent);
}

std::string
ToJsonText(const Change & change)
{
  const Json json{ { "lesions", change.lesions.size() },
                   { "unit", change.unit },
                   { "total_ratio", change.totalRatio },
                   { "mapped", change.mapsWholeScans ? "scans" : "lesions" },
                   { "reach", change.reach },
                   { "round_trip", change.roundTrip },
                   { "notes", change.notes } };
  return Dump(json, FileIndent);
}

std::string
ToJsonText(const PairSummary & summary)
{
  Json json{ { "squared_distance", summary.map.squaredDistance },
             { "distance", std::sqrt(summary.map.squaredDistance) },
             { "total_ratio", summary.totalRatio },
             { "round_trip", summary.roundTrip },
             { "converged", true },
             { "evaluations", summary.map.evaluations },
             { "solve_seconds", summary.solveSeconds },
             { "notes", summary.notes } };
  if (summary.map.reach != NoReach)
  {
    json["reach"] = summary.map.reach;
  }
  if (summary.solver == SolverKind::Exact)
  {
    json["duality_gap"] = summary.map.dualityGap;
  }
  else
  {
    json["marginal_error"] = summary.map.marginalError;
  }
  return Dump(json, OneLine);
}
} // namespace itk::lot
