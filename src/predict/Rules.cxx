#include "predict/Rules.h"

#include "base/OptionKinds.h"
#include "predict/KernelRidge.h"
#include "predict/LinearDiscriminant.h"
#include "predict/NearestSubspace.h"
#include "predict/QuadraticDiscriminant.h"
#include "predict/TotalDiscriminant.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
struct Entry
{
  Rule kind;
  std::unique_ptr<DecisionRule> (*make)(RuleState);
  std::vector<RuleState> (*listSettings)(const FitOptions &, std::size_t, ViewKind);
};

template <typename TRule>
constexpr Entry
Enter(Rule kind)
{
  return { kind,
           [](RuleState state) -> std::unique_ptr<DecisionRule> { return std::make_unique<TRule>(std::move(state)); },
           TRule::ListSettings };
}

constexpr std::array Entries{ Enter<QuadraticDiscriminant>(Rule::Tangent),
                              Enter<NearestSubspace>(Rule::Image),
                              Enter<LinearDiscriminant>(Rule::Shared),
                              Enter<KernelRidge>(Rule::Kernel),
                              Enter<TotalDiscriminant>(Rule::Total) };

bool
IsCandidate(Rule kind, const MixtureModel & model)
{
  const Rule asked = model.options.rule;
  const bool usesPlanes = kind == Rule::Tangent || kind == Rule::Image;
  if (kind == Rule::Total)
  {
    // The planes' rules fit an image's total rather than judge it, so they need this one beside them.
    return asked == kind || (model.preparation.UsesTotals() && (asked == Rule::Tangent || asked == Rule::Image));
  }
  return asked == kind || (IsBlend(asked) && (!usesPlanes || model.options.adjust.empty()));
}
} // namespace

std::unique_ptr<DecisionRule>
MakeRule(RuleState state)
{
  const auto * entry = std::ranges::find_if(Entries, [&](const Entry & each) { return each.kind == state.kind; });
  if (entry == Entries.end())
  {
    Fail("a blend cannot be one of its own rules");
  }
  return entry->make(std::move(state));
}

std::vector<std::vector<RuleState>>
ListCandidates(const MixtureModel & model, std::size_t components)
{
  const FitOptions &                  options = model.options;
  std::vector<std::vector<RuleState>> candidates;
  for (const Entry & entry : Entries)
  {
    if (IsCandidate(entry.kind, model))
    {
      const bool takesAllViews = options.rule == Rule::Auto && !entry.make({})->UsesPlanes();
      for (std::size_t view = 0; view < (takesAllViews ? NumberOfSpatialViews : 1); ++view)
      {
        candidates.push_back(entry.listSettings(options, components, static_cast<ViewKind>(view)));
      }
    }
  }
  return candidates;
}

Option
RuleOption(Rule & rule)
{
  return ChoiceOption("rule",
                      "How images are classified",
                      rule,
                      { "auto", "transport", "tangent", "image", "shared", "kernel", "total" });
}
} // namespace itk::lot
