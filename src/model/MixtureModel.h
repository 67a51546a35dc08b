#ifndef lot_model_MixtureModel_h
#define lot_model_MixtureModel_h

#include "cohort/Covariates.h"
#include "embed/View.h"
#include "model/TangentPlane.h"
#include "model/Variation.h"
#include "prepare/Preparation.h"

namespace itk::lot
{
/** A mixture of factor analysers in tangent planes, with the steps that prepare a scan for it. */
struct MixtureModel
{
  FitOptions options;
  /** The version of the solver that gave the training images' maps. */
  std::size_t solverVersion{ SolverVersion };
  Preparation preparation;
  /** An unlabelled model has one class, whose label is empty. */
  std::vector<std::string>  labels;
  std::vector<TangentPlane> planes;
  /** The tangent space at the cohort's mean image, which all classes share. */
  TangentSpace meanSpace;
  Views        views;
  /** Whether the views that read the image see it at its own scale. */
  bool viewsKeepTotals{};
  /** What the views have had taken out. */
  Adjustment adjustment;
  /** A sample can be given these columns. */
  Adjustment conditions;
  NoiseModel noise;
  /** For each training image. */
  Rows planeOfRow;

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
} // namespace itk::lot

#endif
