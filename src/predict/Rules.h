#ifndef lot_predict_Rules_h
#define lot_predict_Rules_h

#include "predict/DecisionRule.h"

namespace itk::lot
{
inline bool
IsBlend(Rule rule)
{
  return rule == Rule::Auto || rule == Rule::Transport;
}

/** Throws if the kind is a blend rather than one rule. */
std::unique_ptr<DecisionRule>
MakeRule(RuleState state);

/** The settings to choose among: a list for each rule and view that the options allow. The first of each list is the
 * one to use when there is too little data to choose. */
std::vector<std::vector<RuleState>>
ListCandidates(const MixtureModel & model, std::size_t components);

Option
RuleOption(Rule & rule);
} // namespace itk::lot

#endif
