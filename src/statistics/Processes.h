#ifndef lot_statistics_Processes_h
#define lot_statistics_Processes_h

#include "statistics/Regression.h"

namespace itk::lot
{
/** A family of Gaussian processes, each of which is one hypothesis of how the targets depend on the images. The
 * regression must outlive it. */
class ProcessFamily
{
public:
  explicit ProcessFamily(const Regression & regression)
    : m_Regression(regression)
  {}
  virtual ~ProcessFamily() = default;

  /** The logarithm of each hypothesis's evidence. */
  virtual VectorXd
  MeasureEvidence() const = 0;

  /** Each subject is held out of the weighing of the hypotheses too. Only those that have a weight here take part. */
  virtual HeldOut
  HoldOut(const VectorXd & weights) const = 0;

  /** The weighted mean of the hypotheses' coefficients, with a column for each of the targets'. */
  virtual MatrixXd
  Fit(const VectorXd & weights) const = 0;

protected:
  const Regression & m_Regression;
};

/** One kernel at several ratios of signal to noise. There is a coefficient for each row's column of the kernel. */
class KernelFamily : public ProcessFamily
{
public:
  /** A ratio of zero asks for all from 0.01 to 1,000. */
  KernelFamily(const Regression & regression, const MatrixXd & kernel, double ratio = 0);

  VectorXd
  MeasureEvidence() const override;
  HeldOut
  HoldOut(const VectorXd & weights) const override;
  MatrixXd
  Fit(const VectorXd & weights) const override;

private:
  MatrixXd
  GetCovariance(EigenIndex hypothesis) const;

  MatrixXd m_Kernel;
  /** These apply to the kernel as it is, whatever its scale. */
  VectorXd m_Ratios;
};

/** Each feature alone, at three ratios of signal to noise. There is a coefficient for each feature. */
class FeatureFamily : public ProcessFamily
{
public:
  /** There is a column for each feature. */
  FeatureFamily(const Regression & regression, FloatRows features);

  VectorXd
  MeasureEvidence() const override;
  HeldOut
  HoldOut(const VectorXd & weights) const override;
  MatrixXd
  Fit(const VectorXd & weights) const override;

  /** The logarithm of the factor by which each feature's evidence exceeds that of no effect. */
  VectorXd
  CompareWithNoEffect(const VectorXd & logEvidence) const;

private:
  /** Each hypothesis's feature, and the ridge that goes with its prior. */
  Rows           m_FeatureOf;
  Eigen::ArrayXd m_Ridges;
  FloatRows      m_Features;
  /** The features' products with themselves, and with each of the targets. */
  VectorXd m_Squares;
  MatrixXd m_Products;
};
} // namespace itk::lot

#endif
