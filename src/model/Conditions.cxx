#include "model/Conditions.h"

#include "base/Error.h"
#include "base/Text.h"
#include "base/Wording.h"
#include "cohort/Labels.h"
#include "cohort/Spelling.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** A number may lie beyond the scans' range by this share of it. */
constexpr double FarthestBeyond = 0.1;

std::size_t
FindGivenColumn(const std::vector<Covariate> & covariates, const std::string & name)
{
  std::vector<std::string> names;
  for (const Covariate & covariate : covariates)
  {
    if (Canonical(covariate.column) == Canonical(name))
    {
      return names.size();
    }
    names.push_back(covariate.column);
  }
  Fail("the model knows no column \"",
       name,
       "\", ",
       names.empty() ? "nor any other" : "but only " + ListNames(names),
       "; fit it with --condition-on ",
       name);
}

EigenIndex
FindGivenLevel(const Covariate & covariate, const std::string & text)
{
  const auto & levels = covariate.levels;
  const auto   level =
    std::ranges::find_if(levels, [&](const std::string & each) { return LabelKey(each) == LabelKey(text); });
  if (level == levels.end())
  {
    Fail("no scan has the ", covariate.column, " \"", text, "\"; there are ", ListNames(levels));
  }
  return level - levels.begin();
}
} // namespace

Conditions::Conditions(const MixtureModel & model, const Rows & planes, const std::vector<std::string> & words)
  : m_Columns(model.conditions)
  , m_Values(VectorXd::Constant(Count(m_Columns.means), NAN))
  , m_Blurs(m_Values)
{
  std::vector<const Traits *> traits;
  for (const std::size_t plane : planes)
  {
    traits.push_back(&model.planes[plane].traits);
  }
  for (const std::string & word : words)
  {
    Give(word, traits);
  }
  if (std::ranges::none_of(planes, [&](std::size_t plane) { return FindLikelihood(model.planes[plane]) > 0; }))
  {
    Fail("no class that can be drawn from has scans with ", JoinTexts(words, " and "));
  }
}

Rows
Conditions::ListEntries(std::size_t column) const
{
  Rows        entries;
  std::size_t first = 0;
  for (std::size_t index = 0; index <= column; ++index)
  {
    first += entries.size();
    entries.resize(std::max<std::size_t>(1, m_Columns.covariates[index].levels.size()));
  }
  std::ranges::iota(entries, first);
  return entries;
}

void
Conditions::Give(const std::string & word, const std::vector<const Traits *> & planes)
{
  const std::size_t sign = word.find('=');
  if (sign == std::string::npos)
  {
    Fail("--given takes COLUMN=VALUE, such as age=75, not ", word);
  }
  const std::size_t column = FindGivenColumn(m_Columns.covariates, word.substr(0, sign));
  const Covariate & covariate = m_Columns.covariates[column];
  const std::string text = word.substr(sign + 1);
  const auto        first = static_cast<EigenIndex>(ListEntries(column)[0]);
  if (!std::isnan(m_Values(first)))
  {
    Fail("--given names ", covariate.column, " twice");
  }
  if (!covariate.levels.empty())
  {
    const EigenIndex levels = Count(covariate.levels);
    m_Values.segment(first, levels) =
      VectorXd::Unit(levels, FindGivenLevel(covariate, text)) - ToEigen(m_Columns.means).segment(first, levels);
    return;
  }

  double lowest = INFINITY;
  double highest = -lowest;
  for (const Traits * traits : planes)
  {
    lowest = std::min(lowest, traits->lowest(first) + m_Columns.means[first]);
    highest = std::max(highest, traits->highest(first) + m_Columns.means[first]);
  }
  const double value = ParseNumber<double>(text).value_or(NAN);
  if (!std::isfinite(value))
  {
    Fail("the column ", covariate.column, " holds numbers, so it cannot be given \"", text, '"');
  }
  const double margin = FarthestBeyond * (highest - lowest) + 1e-9 * std::abs(value);
  if (value < lowest - margin || value > highest + margin)
  {
    Fail(word,
         " is far outside the scans that can be drawn from, whose ",
         covariate.column,
         " runs from ",
         lowest,
         " to ",
         highest);
  }
  m_Values(first) = value - m_Columns.means[first];
  m_Blurs(first) = margin / 2;
}

double
Conditions::FindLikelihood(const TangentPlane & plane) const
{
  const Gaussian & traits = plane.traits.distribution;
  double           likelihood = 1;
  for (EigenIndex entry = 0; entry < m_Values.size(); ++entry)
  {
    const double offset = m_Values(entry) - traits.mean(entry);
    const double mean = m_Columns.means[entry];
    if (m_Blurs(entry) > 0)
    {
      const double deviation = std::hypot(traits.factor.row(entry).norm(), m_Blurs(entry));
      likelihood *= std::exp(-std::pow(offset / deviation, 2) / 2) * m_Blurs(entry) / deviation;
    }
    else if (std::isnan(m_Blurs(entry)) && m_Values(entry) + mean > 0.5)
    {
      likelihood *= plane.traits.highest(entry) + mean > 0.5 ? traits.mean(entry) + mean : 0;
    }
  }
  return likelihood;
}

Gaussian
Conditions::Complete(const TangentPlane & plane, Random & random) const
{
  VectorXd   values = m_Values;
  const auto condition = [&] {
    const Rows known = FindPositiveEntries(values.array().isFinite().cast<double>());
    return plane.traits.distribution.Given(known, SelectRows(values, known));
  };
  for (std::size_t column = 0; column < m_Columns.covariates.size(); ++column)
  {
    const Rows entries = ListEntries(column);
    if (!m_Columns.covariates[column].levels.empty() && std::isnan(values(static_cast<EigenIndex>(entries[0]))))
    {
      // An indicator's mean is its level's chance.
      const VectorXd means = ToEigen(Select(m_Columns.means, entries));
      const VectorXd chances = SelectRows(condition().mean, entries) + means;
      const auto     level = static_cast<EigenIndex>(random.Choose(ToStd(chances.cwiseMax(0))));
      AssignRows(values, entries, VectorXd::Unit(means.size(), level) - means);
    }
  }
  return condition();
}

void
Conditions::Impose(VectorXd & traits) const
{
  traits.head(m_Values.size()) = m_Values.array().isFinite().select(m_Values, traits.head(m_Values.size())).eval();
}

std::vector<std::string>
Conditions::ToCells(const VectorXd & traits) const
{
  const VectorXd           values = traits.head(m_Values.size()) + ToEigen(m_Columns.means);
  std::vector<std::string> cells;
  for (const Covariate & covariate : m_Columns.covariates)
  {
    const VectorXd own = SelectRows(values, ListEntries(cells.size()));
    // Taking the mean out and putting it back must not turn zero into a speck.
    const double speck = 1e-12 * std::abs(m_Columns.means[ListEntries(cells.size())[0]]);
    cells.push_back(covariate.levels.empty() ? Text(std::abs(own(0)) > speck ? own(0) : 0)
                                             : covariate.levels[ArgMax(own)]);
  }
  return cells;
}
} // namespace itk::lot
