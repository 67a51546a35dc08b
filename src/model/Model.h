#ifndef lot_model_Model_h
#define lot_model_Model_h

#include "model/CohortChecks.h"
#include "model/Expert.h"
#include "transport/Solver.h"

namespace itk::lot
{
/** How a model turns its experts' scores into posteriors. */
struct Decision
{
  std::vector<Expert> experts;
  /** For each class. */
  std::vector<double> bias;
  bool                isCalibrated{};
  /** On the inner folds. The settings were chosen there, so it flatters. */
  double innerAccuracy{};
  /** Likewise, for each training image. A file does not keep them. */
  Matrix innerPosteriors{};
};

/** A mixture of factor analysers in tangent planes, with all that is needed to use it. */
struct Model
{
  FitOptions options;
  /** The version of the solver that gave the training images' maps. */
  std::size_t solverVersion{ SolverVersion };
  Preparation preparation;
  /** An unlabelled model has one class, whose label is empty. */
  std::vector<std::string>  labels;
  std::vector<TangentPlane> planes;
  /** The cohort's mean image, whose tangent plane all classes share. */
  Density reference;
  Views   views;
  /** For each training image. */
  Rows       planeOfRow;
  Typicality typicality;
  Decision   decision;

  bool
  IsLabelled() const
  {
    return !labels[0].empty();
  }

  const View &
  GetView(ViewKind kind) const
  {
    return views[static_cast<std::size_t>(kind)];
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
  /** Those of a class, or all of them if the label is empty. */
  Rows
  FindPlanes(const std::string & label) const;
};

/** Throws unless the parts fit together, so that a file cannot lead to reading out of bounds. */
void
CheckConsistency(const Model & model);

/** What was fitted and chosen, for people to read. */
std::string
Describe(const Model & model);

/** Of that, the planes and the rules. */
std::string
DescribeChoices(const Model & model);
} // namespace itk::lot

#endif
