#ifndef lot_model_Expert_h
#define lot_model_Expert_h

#include "model/TangentPlane.h"
#include "model/Typicality.h"

namespace itk::lot
{
/** One rule with its settings. It scores each class, and the posteriors come from a weighted sum of such scores. */
struct Expert
{
  /** Tangent and Image work in each class's own planes. Shared and Kernel work in a view. */
  Rule        rule{};
  ViewKind    view{};
  std::size_t components{};
  double      shrinkage{};
  /** The kernel is exp(-sharpness * d^2 / the mean of d^2 over the training pairs). */
  double sharpness{};
  double weight{};
  /** For Shared and Kernel, with a column for each class. */
  Matrix coefficients{};

  bool
  UsesPlanes() const
  {
    return rule == Rule::Tangent || rule == Rule::Image;
  }
};

/** The settings to choose among: a list for each rule and view that the options allow. The first of each list is the
 * one to use when there is too little data to choose. */
std::vector<std::vector<Expert>>
ListCandidates(const FitOptions & options, std::size_t components);

Option
RuleOption(Rule & rule);

std::string
Describe(const Expert & expert);

/** How well a plane explains an image, given its map from the plane's template. */
double
ScorePlane(const Expert &       expert,
           const TangentPlane & plane,
           const Projection &   projection,
           const Density &      density,
           const View &         transport,
           const Execution &    execution);

/** What an expert in a view multiplies by its coefficients. */
Matrix
MakeFeatures(const Expert & expert, const View & view, const Points & points);

Matrix
FitCoefficients(const Expert & expert, const View & view, const Grouping & classes, const Rows & training);
} // namespace itk::lot

#endif
