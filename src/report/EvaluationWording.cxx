#include "report/EvaluationWording.h"

#include "base/Text.h"

#include <cmath>
#include <iomanip>

namespace itk::lot
{
std::string
Interval(const Estimate & estimate, double scale, int digits)
{
  return std::isnan(estimate.value) ? "n/a"
                                    : Text(std::fixed,
                                           std::setprecision(digits),
                                           scale * estimate.value,
                                           " (",
                                           scale * estimate.low,
                                           " to ",
                                           scale * estimate.high,
                                           ')');
}

std::string
CompareWithModel(const Performance & baseline,
                 const std::string & metric,
                 const std::string & better,
                 double              scale,
                 int                 digits)
{
  const Estimate &  lead = baseline.lead;
  const char *      verdict = lead.low > 0    ? "beats the model"
                              : lead.high < 0 ? "is beaten by the model"
                                              : "cannot be told from the model";
  const std::string margin = lead.value == 0
                               ? "they are level, with a difference of "
                               : Text(lead.value > 0 ? "the baseline is " : "the model is ", better, " by ");
  return Text(
    "The baseline \"",
    baseline.name,
    "\" ",
    verdict,
    ": in ",
    metric,
    ", ",
    margin,
    Interval(lead.value >= 0 ? lead : Estimate{ 0 - lead.value, 0 - lead.high, 0 - lead.low }, scale, digits));
}
} // namespace itk::lot
