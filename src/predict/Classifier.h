#ifndef lot_predict_Classifier_h
#define lot_predict_Classifier_h

#include "itkTransport/Classification.h"
#include "predict/Model.h"
#include "statistics/Mixture.h"

#include <optional>

namespace itk::lot
{
/** Classifies by Bayes' rule, or predicts a number, under a model, which must outlive it. Threads may share one. */
class Classifier
{
public:
  /** With no priors, it takes the training set's. */
  Classifier(const Model &               model,
             const ClassifyOptions &     options,
             const std::vector<double> & priors,
             const Execution &           execution);

  /** Prepares the scan as the training scans were. A failure names it. */
  Classification
  Classify(const Scan & scan, const Execution & execution) const;
  /** Only the scan's covariates are read. */
  Classification
  Classify(const PreparedScan & prepared, const Scan & scan, const Execution & execution) const;

private:
  Evidence
  GatherEvidence(const Density & image, const VectorXd & covariates, const Execution & execution) const;
  VectorXd
  ComputeLogits(const Evidence & evidence, const Execution & execution) const;

  const Model &           m_Model;
  double                  m_FalseAlarmRate;
  VectorXd                m_LogPriors;
  Describer               m_Describer;
  Mixture                 m_Mixture;
  TangentSpace::Logarithm m_MeanLogarithm;
  /** There are none unless a rule uses the planes. */
  std::vector<TangentSpace::Logarithm> m_PlaneLogarithms;
  std::optional<EnsemblePredictor>     m_Ensemble;
};
} // namespace itk::lot

#endif
