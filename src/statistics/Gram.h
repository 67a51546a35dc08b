#ifndef lot_statistics_Gram_h
#define lot_statistics_Gram_h

#include "itk_eigen.h"
#include ITK_EIGEN(Core)

#include <algorithm>
#include <numeric>
#include <vector>

/** Images have far more voxels than a cohort has images, so statistics start from the Gram matrix of inner products,
 * and a vector is described by its coefficients on the cohort's own. */
namespace itk::lot
{
using Eigen::MatrixXd;
using Eigen::VectorXd;
using FloatRows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using EigenIndex = Eigen::Index;
using Rows = std::vector<std::size_t>;

template <typename TContainer>
EigenIndex
Count(const TContainer & container)
{
  return static_cast<EigenIndex>(container.size());
}

inline Rows
AllRows(std::size_t count)
{
  Rows rows(count);
  std::ranges::iota(rows, 0);
  return rows;
}

/** At most so many of the rows, from the first to the last. */
inline Rows
SpaceEvenly(std::size_t rows, std::size_t most)
{
  Rows chosen(std::min(rows, most));
  for (std::size_t index = 0; index < chosen.size(); ++index)
  {
    chosen[index] = index * (rows - 1) / std::max<std::size_t>(1, chosen.size() - 1);
  }
  return chosen;
}

template <typename T>
std::vector<T>
Select(const std::vector<T> & values, const Rows & rows)
{
  std::vector<T> selected;
  selected.reserve(rows.size());
  for (const std::size_t row : rows)
  {
    selected.push_back(values[row]);
  }
  return selected;
}

inline MatrixXd
Select(const MatrixXd & matrix, const Rows & rows, const Rows & columns)
{
  return MatrixXd::NullaryExpr(Count(rows), Count(columns), [&](EigenIndex row, EigenIndex column) {
    return matrix(static_cast<EigenIndex>(rows[row]), static_cast<EigenIndex>(columns[column]));
  });
}

template <typename TMatrix>
TMatrix
SelectRows(const TMatrix & matrix, const Rows & rows)
{
  return TMatrix::NullaryExpr(Count(rows), matrix.cols(), [&](EigenIndex row, EigenIndex column) {
    return matrix(static_cast<EigenIndex>(rows[row]), column);
  });
}

template <typename TMatrix>
void
AssignRows(TMatrix & matrix, const Rows & rows, const MatrixXd & values)
{
  for (EigenIndex row = 0; row < values.rows(); ++row)
  {
    matrix.row(static_cast<EigenIndex>(rows[row])) = values.row(row);
  }
}

inline MatrixXd
AppendOnes(MatrixXd matrix)
{
  matrix.conservativeResize(Eigen::NoChange, matrix.cols() + 1);
  matrix.rightCols(1).setOnes();
  return matrix;
}

inline MatrixXd
JoinColumns(const MatrixXd & left, const MatrixXd & right)
{
  MatrixXd joined(left.rows(), left.cols() + right.cols());
  joined.leftCols(left.cols()) = left;
  joined.rightCols(right.cols()) = right;
  return joined;
}

inline std::size_t
ArgMax(const VectorXd & values)
{
  EigenIndex best = 0;
  values.maxCoeff(&best);
  return best;
}

inline Rows
FindPositiveEntries(const VectorXd & values)
{
  Rows places = AllRows(values.size());
  std::erase_if(places, [&](EigenIndex place) { return !(values(place) > 0); });
  return places;
}

/** By linear interpolation between the sorted values. */
inline double
Quantile(std::vector<double> values, double share)
{
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  const auto   below = static_cast<std::size_t>(place);
  return values[below] +
         (place - static_cast<double>(below)) * (values[std::min(below + 1, values.size() - 1)] - values[below]);
}

/** The rows that have each value of a group number. */
inline std::vector<Rows>
SplitByGroup(const Rows & groupOfRow, std::size_t groups)
{
  std::vector<Rows> members(groups);
  for (std::size_t row = 0; row < groupOfRow.size(); ++row)
  {
    members[groupOfRow[row]].push_back(row);
  }
  return members;
}

/** The Gram matrix of the same vectors less their mean. */
inline MatrixXd
Centre(const MatrixXd & gram)
{
  const VectorXd means = gram.rowwise().mean();
  return ((gram.colwise() - means).rowwise() - means.transpose()).array() + means.mean();
}

inline MatrixXd
SquaredDistances(const MatrixXd & gram)
{
  return (((-2 * gram).colwise() + gram.diagonal()).rowwise() + gram.diagonal().transpose()).cwiseMax(0.0);
}

inline std::vector<double>
ToStd(const VectorXd & vector)
{
  return { vector.data(), vector.data() + vector.size() };
}

inline VectorXd
ToEigen(const std::vector<double> & values)
{
  return Eigen::Map<const VectorXd>(values.data(), Count(values));
}
} // namespace itk::lot

#endif
