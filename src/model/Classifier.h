#ifndef lot_model_Classifier_h
#define lot_model_Classifier_h

#include "itkTransportClassification.h"
#include "model/Model.h"
#include "statistics/Mixture.h"
#include "transport/Mapper.h"

namespace itk::lot
{
/** Bayes' rule under a model, which must outlive it. Threads may share one. */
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
  Classification
  Classify(const PreparedScan & prepared, const Execution & execution) const;

private:
  Location
  Locate(const Density & density, const Execution & execution) const;
  Vector
  ScoreClasses(const Density & density, const Location & location, const Execution & execution) const;

  const Model & m_Model;
  double        m_FalseAlarmRate;
  Vector        m_LogPriors;
  Describer     m_Describer;
  Mixture       m_Mixture;
  Mapper        m_GlobalMapper;
  /** None unless an expert uses the planes. */
  std::vector<Mapper> m_PlaneMappers;
};
} // namespace itk::lot

#endif
