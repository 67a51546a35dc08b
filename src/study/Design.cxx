#include "study/Design.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Covariates.h"
#include "cohort/Labels.h"

#include <set>

namespace itk::lot
{
namespace
{
Cohort
KeepComplete(const Cohort & cohort, const ComparisonOptions & options, Notes & notes)
{
  std::vector<std::vector<std::string>> columns{ ReadColumn(cohort, options.by) };
  for (const std::string & column : options.adjust)
  {
    columns.push_back(ReadColumn(cohort, column));
  }
  Cohort                   kept;
  std::vector<std::string> dropped;
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    const auto isThis = [key = LabelKey(columns[0][row])](const std::string & group) { return LabelKey(group) == key; };
    if (!columns[0][row].empty() && !options.contrast.empty() &&
        std::none_of(options.contrast.begin(), options.contrast.end(), isThis))
    {
      continue;
    }
    if (IsSynthetic(cohort[row]) ||
        std::any_of(columns.begin(), columns.end(), [row](const auto & cells) { return cells[row].empty(); }))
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

void
SetGroups(Design & design, const Cohort & all, const ComparisonOptions & options, Notes & notes)
{
  const Classes groups =
    GroupByText(design.cohort.empty() ? std::vector<std::string>() : ReadColumn(design.cohort, options.by), notes);
  if (groups.count != 2)
  {
    Fail("a comparison needs two groups with scans, and the column ",
         options.by,
         " has ",
         ListNames(GroupByText(ReadColumn(all, options.by), notes).labels),
         "; pick two with --contrast");
  }
  const bool isSwapped = options.contrast.empty() ? FindPositive(groups.labels) == groups.labels[0]
                                                  : LabelKey(options.contrast[0]) == LabelKey(groups.labels[0]);
  design.groups = { groups.labels[isSwapped ? 1 : 0], groups.labels[isSwapped ? 0 : 1] };
  design.variable = VectorXd::NullaryExpr(
    Count(design.cohort), [&](EigenIndex row) { return (groups.ofRow[row] == 1) != isSwapped ? 1.0 : 0.0; });
  design.effect = Text(design.groups[1], " minus ", design.groups[0]);
}
} // namespace

Design
MakeDesign(const Cohort & cohort, const ComparisonOptions & options, Notes & notes)
{
  if (options.by.empty() || (!options.contrast.empty() && options.contrast.size() != 2))
  {
    Fail("a comparison needs a column to compare by, and a contrast needs two of its groups");
  }
  Design design;
  design.cohort = KeepComplete(cohort, options, notes);
  const auto numbers = options.contrast.empty() && !design.cohort.empty()
                         ? ReadNumbers(design.cohort, options.by, options.categorical)
                         : std::nullopt;
  if (numbers && std::set(numbers->data(), numbers->data() + numbers->size()).size() > 2)
  {
    design.variable = *numbers;
    design.effect = Text("for each unit of ", options.by);
  }
  else
  {
    SetGroups(design, cohort, options, notes);
  }
  design.subjects = FindSubjects(design.cohort, notes);
  design.covariates = Standardise(EncodeCovariates(design.cohort, options.adjust, options.categorical, notes),
                                  AllRows(design.cohort.size()));
  return design;
}
} // namespace itk::lot
