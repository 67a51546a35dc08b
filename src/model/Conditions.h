#ifndef lot_model_Conditions_h
#define lot_model_Conditions_h

#include "model/MixtureModel.h"

namespace itk::lot
{
/** What is known of a sample's columns, which are the first entries of a plane's traits. */
class Conditions
{
public:
  /** Each word is COLUMN=VALUE. Throws unless these planes' scans have such values. The model must outlive this. */
  Conditions(const MixtureModel & model, const Rows & planes, const std::vector<std::string> & words);

  /** How likely the values are in a plane, up to a factor that all planes share. */
  double
  FindLikelihood(const TangentPlane & plane) const;

  /** Draws a level for each column of groups that was not given, and returns the traits' distribution then. */
  Gaussian
  Complete(const TangentPlane & plane, Random & random) const;

  /** Returns a cell of a table for each column. */
  std::vector<std::string>
  ToCells(const VectorXd & traits) const;

  /** Puts the given values into drawn traits, which keeps them exact. */
  void
  Impose(VectorXd & traits) const;

private:
  /** The entries that encode a column. */
  Rows
  ListEntries(std::size_t column) const;

  void
  Give(const std::string & word, const std::vector<const Traits *> & planes);

  const Adjustment & m_Columns;
  /** Each entry has its value less the cohort's mean, or NaN. */
  VectorXd m_Values;
  /** A number counts as known to this precision, so that no plane's likelihood is infinite. */
  VectorXd m_Blurs;
};
} // namespace itk::lot

#endif
