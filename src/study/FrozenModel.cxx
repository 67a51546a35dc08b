#include "study/FrozenModel.h"

#include "base/OptionKinds.h"

namespace itk::lot
{
namespace
{
std::vector<Option>
DeclareBoth(PreparationOptions & preparation, FitOptions & fit)
{
  return Join(Declare(preparation), Declare(fit));
}

/** How a scan is taken from its file is no part of the fit, and the seed also draws the intervals' resamples. */
bool
AppliesToFrozen(const Model & model, const Option & option)
{
  // SUV implies totals, so it can be added only to a model that has them.
  if (option.name == "suv" || option.name == "use-total")
  {
    return option.get() == "yes" &&
           (option.name == "suv" ? model.preparation.UsesTotals() : model.preparation.options.read.suv);
  }
  return !option.affectsResult || option.name == "frames" || option.name == "channel" ||
         (option.name == "frame-weights" && option.get() == "equal") || option.name == "seed";
}
} // namespace

void
RequireFrozenValue(const Model & model, const Option & option)
{
  PreparationOptions preparation = model.preparation.options;
  FitOptions         fit = model.options;
  const std::string  own = FindOption(DeclareBoth(preparation, fit), option.name).get();
  if (!AppliesToFrozen(model, option) && option.get() != own)
  {
    Fail(NameOption(option.name),
         " cannot be ",
         option.get(),
         ", since the model was fitted ",
         own.empty() ? "without it" : "with " + own,
         "; leave it out, or fit another model");
  }
}

Preparation
GetFrozenPreparation(const EvaluationSetup & setup)
{
  PreparationOptions askedPreparation = setup.preparation.options;
  FitOptions         askedFit = GetFitOptions(setup.options);
  PreparationOptions defaultPreparation;
  FitOptions         defaultFit;
  for (const Option & option : DeclareBoth(askedPreparation, askedFit))
  {
    if (option.get() != FindOption(DeclareBoth(defaultPreparation, defaultFit), option.name).get())
    {
      RequireFrozenValue(*setup.frozen, option);
    }
  }
  for (const auto & [flag, isGiven] : { std::pair("--mask", setup.preparation.mask != nullptr),
                                        std::pair("--reference-region", setup.preparation.referenceRegion != nullptr),
                                        std::pair("--space", !setup.preparation.space.empty()),
                                        std::pair("--target-region", setup.targetRegion != nullptr),
                                        std::pair("--covariates", !setup.options.covariates.empty()),
                                        std::pair("--folds", setup.options.folds != EvaluationOptions().folds) })
  {
    if (isGiven)
    {
      Fail(flag,
           " cannot apply to a frozen model, which keeps its own preparation and has no folds or baselines; "
           "leave it out");
    }
  }
  Preparation preparation = setup.frozen->preparation;
  if (askedPreparation.read.frames.first > 0 || askedPreparation.read.frames.IsWindow())
  {
    preparation.options.read.frames = askedPreparation.read.frames;
  }
  if (askedPreparation.read.channel > 0)
  {
    preparation.options.read.channel = askedPreparation.read.channel;
  }
  if (askedPreparation.read.frameWeights == FrameWeights::Equal)
  {
    preparation.options.read.frameWeights = FrameWeights::Equal;
  }
  preparation.options.read.suv |= askedPreparation.read.suv;
  return preparation;
}
} // namespace itk::lot
