#ifndef lot_model_Model_h
#define lot_model_Model_h

#include "model/TangentPlane.h"

namespace itk::lot
{
/** A mixture of factor analysers in tangent planes, with all that is needed to use it. */
struct Model
{
  FitOptions  options;
  Preparation preparation;
  /** An unlabelled model has one class, whose label is empty. */
  std::vector<std::string>  labels;
  std::vector<TangentPlane> planes;

  bool
  IsLabelled() const
  {
    return !labels[0].empty();
  }

  /** Each plane's share of the training images. */
  std::vector<double>
  GetPlanePriors() const;
  std::vector<double>
  GetClassPriors() const;
  /** Throws if there is no such one. */
  const TangentPlane &
  GetPlane(std::size_t plane) const;
  /** Throws, listing the labels, if there is no such one. */
  std::size_t
  FindClass(const std::string & label) const;
};

/** What was fitted and chosen, for people to read. */
std::string
Describe(const Model & model);

Model
FitModel(const Cohort & cohort, const FitOptions & options, const Execution & execution);
} // namespace itk::lot

#endif
