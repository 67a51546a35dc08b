#include "study/Design.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Copies.h"
#include "cohort/Covariates.h"
#include "cohort/Labels.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace itk::lot
{
namespace
{
Cohort
KeepComplete(const Cohort & cohort, const ComparisonOptions & options, Notes & notes)
{
  std::vector<std::vector<std::string>> columns{ ReadColumn(cohort, options.by) };
  if (!options.time.empty())
  {
    columns.push_back(ReadColumn(cohort, options.time));
  }
  for (const std::string & column : options.adjust)
  {
    columns.push_back(ReadColumn(cohort, column));
  }
  Cohort                   kept;
  std::vector<std::string> dropped;
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    const auto isThis = [key = LabelKey(columns[0][row])](const std::string & group) { return LabelKey(group) == key; };
    if (!columns[0][row].empty() && !options.contrast.empty() && std::ranges::none_of(options.contrast, isThis))
    {
      continue;
    }
    if (IsSynthetic(cohort[row]) ||
        std::ranges::any_of(columns, [row](const auto & cells) { return cells[row].empty(); }))
    {
      dropped.push_back(cohort[row].Where());
    }
    else
    {
      kept.push_back(cohort[row]);
    }
  }
  if (!dropped.empty())
  {
    notes.push_back(Text(
      dropped.size(), " scans are left out, since they lack a value or were synthesized: ", ListNames(dropped), '.'));
  }
  return kept;
}

/** Gives the groups' numbers, with the controls first. */
Rows
OrderGroups(const Classes & groups, const std::vector<std::string> & contrast)
{
  const auto rank = [&](std::size_t group) {
    const std::string & label = groups.labels[group];
    if (!contrast.empty())
    {
      return std::ranges::find_if(std::views::reverse(contrast),
                                  [&](const std::string & each) { return LabelKey(each) == LabelKey(label); }) -
             contrast.rbegin();
    }
    return -std::count_if(groups.labels.begin(), groups.labels.end(), [&](const std::string & other) {
      return other != label && FindPositive({ std::min(label, other), std::max(label, other) }) == other;
    });
  };
  Rows order = AllRows(groups.count);
  std::ranges::stable_sort(order, [&](std::size_t first, std::size_t second) { return rank(first) < rank(second); });
  return order;
}

void
SetGroups(Design & design, const Cohort & all, const ComparisonOptions & options, Notes & notes)
{
  constexpr std::size_t mostGroups = 20;
  const Classes         groups =
    GroupByText(design.cohort.empty() ? std::vector<std::string>() : ReadColumn(design.cohort, options.by), notes);
  const std::vector<Rows> members = groups.Split();
  const bool              hasLoneScan = std::ranges::any_of(members, [](const Rows & own) { return own.size() == 1; });
  if (groups.count < std::max<std::size_t>(2, options.contrast.size()) || groups.count > mostGroups ||
      (groups.count > 2 && hasLoneScan))
  {
    Fail("a comparison needs from 2 to ",
         mostGroups,
         " groups, each with several scans, and the column ",
         options.by,
         " has ",
         ListNames(GroupByText(ReadColumn(all, options.by), notes).labels),
         "; pick some with --contrast");
  }
  const Rows     order = OrderGroups(groups, options.contrast);
  const Rows     rows = AllRows(design.cohort.size());
  const MatrixXd indicators = Select(Indicators(groups, rows), rows, order);
  design.groups = Select(groups.labels, order);
  design.variable = indicators * VectorXd::LinSpaced(Count(order), 0, static_cast<double>(order.size() - 1));
  design.predictors.effects = indicators.rightCols(Count(order) - 1);
}

/** Two named visits are 0 and 1: the one that is plainly a start comes first, and otherwise the one that is listed
 * first. */
VectorXd
ReadTimes(const Cohort & cohort, const ComparisonOptions & options, std::string & span, Notes & notes)
{
  const std::vector<std::string> cells = ReadColumn(cohort, options.time);
  const Classes                  visits = GroupByText(cells, notes);
  const std::optional<VectorXd>  numbers = ReadNumbers(cohort, options.time, options.categorical);
  if (numbers && visits.count > 2)
  {
    span = "for each unit of " + options.time;
    return *numbers;
  }
  if (visits.count != 2)
  {
    Fail("--time needs two named visits, or numbers, but the column ", options.time, " has ", ListNames(visits.labels));
  }
  const std::set<std::string> starts{ "baseline", "before", "bl", "pre", "screening" };
  const auto                  named =
    std::ranges::find_if(cells, [&](const std::string & cell) { return starts.contains(WithoutPunctuation(cell)); });
  const std::size_t firstRow = numbers ? ArgMax(-*numbers) : (named - cells.begin()) % cells.size();
  const std::size_t first = visits.ofRow[firstRow];
  span = Text("from ", visits.labels[first], " to ", visits.labels[1 - first]);
  return Indicators(visits, AllRows(cells.size())).col(static_cast<EigenIndex>(1 - first));
}

/** Leaves out the subjects that were scanned at only one time. */
Cohort
KeepFollowed(const Cohort & cohort, const ComparisonOptions & options, Notes & notes)
{
  Notes                    known;
  const Classes            times = GroupByText(ReadColumn(cohort, options.time), known);
  const Classes            arms = GroupByText(ReadColumn(cohort, options.by), known);
  Rows                     dropped;
  std::vector<std::string> names;
  for (const Rows & rows : FindSubjects(cohort, known).Split())
  {
    const auto varies = [&](const Grouping & values) {
      return std::ranges::any_of(rows, [&](std::size_t row) { return values.ofRow[row] != values.ofRow[rows[0]]; });
    };
    if (varies(arms))
    {
      Fail("with --time, each subject has one ", options.by, ", but that of ", cohort[rows[0]].Where(), " changes");
    }
    if (!varies(times))
    {
      dropped.insert(dropped.end(), rows.begin(), rows.end());
      names.push_back(cohort[rows[0]].Where());
    }
  }
  if (dropped.size() == cohort.size())
  {
    Fail("no subject has scans with more than one ", options.time, "; does the table have a subject column?");
  }
  if (!names.empty())
  {
    notes.push_back(
      Text("The subjects of these scans have only one ", options.time, ", and are left out: ", ListNames(names), '.'));
  }
  std::ranges::sort(dropped);
  return OmitRows(cohort, dropped);
}
} // namespace

Design
MakeDesign(const Cohort & cohort, const ComparisonOptions & options, Notes & notes)
{
  if (options.by.empty() || options.contrast.size() == 1)
  {
    Fail("a comparison needs a column to compare by, and a contrast needs at least two of its groups");
  }
  Design design;
  design.column = options.by;
  design.cohort = KeepComplete(cohort, options, notes);
  if (!options.time.empty() && !design.cohort.empty())
  {
    design.cohort = KeepFollowed(design.cohort, options, notes);
    design.predictors.times = ReadTimes(design.cohort, options, design.span, notes);
  }
  const auto numbers = options.contrast.empty() && !design.cohort.empty()
                         ? ReadNumbers(design.cohort, options.by, options.categorical)
                         : std::nullopt;
  if (numbers && std::set(numbers->data(), numbers->data() + numbers->size()).size() > 2)
  {
    design.variable = *numbers;
    design.predictors.effects = design.variable.array() - design.variable.mean();
  }
  else
  {
    SetGroups(design, cohort, options, notes);
  }
  design.predictors.subjects = FindSubjects(design.cohort, notes);
  design.predictors.covariates = Standardise(
    EncodeCovariates(design.cohort, options.adjust, options.categorical, notes), AllRows(design.cohort.size()));
  return design;
}

VectorXd
Contrast::GetWeights(const Design & design) const
{
  const EigenIndex effects = design.predictors.effects.cols();
  return (VectorXd::Unit(effects + 1, static_cast<EigenIndex>(to)) -
          VectorXd::Unit(effects + 1, static_cast<EigenIndex>(from)))
    .tail(effects);
}

VectorXd
Contrast::GetWeightsToBase(const Design & design) const
{
  const MatrixXd & effects = design.predictors.effects;
  if (design.groups.empty() || !design.span.empty())
  {
    return VectorXd::Zero(effects.cols());
  }
  return Contrast{ 0, from }.GetWeights(design) - effects.colwise().mean().transpose();
}

std::string
Contrast::Describe(const Design & design) const
{
  const std::string effect = design.groups.empty() ? "for each unit of " + design.column
                                                   : Text(design.groups[to], " minus ", design.groups[from]);
  return design.span.empty() ? effect : Text(effect, ", in each subject's change ", design.span);
}

Contrast
FindWidestContrast(const MatrixXd & coefficients)
{
  const MatrixXd means = JoinColumns(VectorXd::Zero(coefficients.cols()), coefficients.transpose());
  EigenIndex     first = 0;
  EigenIndex     second = 0;
  if (!(SquaredDistances(means.transpose() * means).maxCoeff(&first, &second) > 0))
  {
    return {};
  }
  return { static_cast<std::size_t>(std::min(first, second)), static_cast<std::size_t>(std::max(first, second)) };
}
} // namespace itk::lot
