#ifndef lot_predict_Model_h
#define lot_predict_Model_h

#include "predict/DecisionRule.h"
#include "predict/Ensemble.h"
#include "predict/OutcomeScale.h"
#include "predict/Typicality.h"
#include "statistics/PredictionInterval.h"

namespace itk::lot
{
/** Turns the scores of several rules into posteriors: the softmax of their weighted sum, a bias and the log prior. */
struct Blend
{
  std::vector<std::shared_ptr<const DecisionRule>> rules;
  /** There is one for each class. */
  std::vector<double> bias;
  bool                isCalibrated{};
  /** The accuracy on the inner folds. The settings were chosen there, so it flatters. */
  double innerAccuracy{};
  /** The rows that those folds held out, and their posteriors. A file keeps neither. */
  Rows     innerRows{};
  MatrixXd innerPosteriors{};
  /** The factor on the ensemble's logits. */
  double ensembleWeight{};
};

/** A mixture, with what it takes to classify new images by it. This is what a model file holds. */
struct Model : MixtureModel
{
  Typicality typicality;
  Ensemble   ensemble;
  Blend      blend;
  /** Only a model of numbers has these. */
  OutcomeScale       scale;
  PredictionInterval interval;
  /** The rows of the cohort that were left out of the fit, and how the others were placed. A file keeps neither. */
  Rows                   omittedRows;
  std::vector<Placement> placements;

  bool
  PredictsNumbers() const
  {
    return !options.outcome.empty();
  }
};

/** Throws unless the masses fill their grid and sum to one. */
void
CheckTemplate(const Density & density);

/** Throws unless the parts fit together, so that a file cannot lead to reading out of bounds. */
void
CheckConsistency(const Model & model);

/** What was fitted and chosen, for people to read. */
std::string
Describe(const Model & model);

/** Each source of the ensemble that is in use, with the sum of its members' weights, heaviest first. */
std::vector<std::pair<Source, double>>
ListViewWeights(const Ensemble & ensemble);

/** The part of the description that lists the planes and the rules. */
std::string
DescribeChoices(const Model & model);
} // namespace itk::lot

#endif
