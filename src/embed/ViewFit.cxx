#include "embed/ViewFit.h"

#include "statistics/Ppca.h"

namespace itk::lot
{
View
FitView(const RowStore &            descriptors,
        const std::vector<double> & totals,
        double                      resolution,
        const Execution &           execution,
        std::size_t                 components)
{
  const Rows     rows = AllRows(descriptors.GetNumberOfRows());
  const MatrixXd gram = ComputeGram(descriptors, { 1.0F }, execution);
  const Ppca     ppca = FitPpca(gram, components, std::max(descriptors.GetLength(), 2 * components), resolution);
  View           view;
  view.mean = Average(descriptors, rows, execution);
  view.directions = Combine(descriptors, rows, ppca.coefficients, execution);

  const MatrixXd centred = Centre(gram);
  MatrixXd &     coordinates = view.training.coordinates;
  coordinates.resize(Count(rows), ppca.variances.size() + 1);
  coordinates << centred * ppca.coefficients, VectorXd::Zero(Count(rows));
  view.training.residuals = (centred.diagonal() - coordinates.rowwise().squaredNorm()).cwiseMax(0.0);
  if (!totals.empty())
  {
    // The total counts for as much as the first component, unless it varies by no more than rounding.
    const VectorXd logarithms = ToEigen(totals).array().log();
    view.totalCentre = logarithms.mean();
    const VectorXd offsets = logarithms.array() - view.totalCentre;
    view.totalScale =
      std::sqrt((ppca.variances.size() > 0 ? ppca.variances(0) : 1) / std::max(offsets.cwiseAbs2().mean(), 1e-6));
    coordinates.rightCols(1) = view.totalScale * offsets;
  }
  view.UpdateNorms();
  return view;
}

RowStore
DescribeCohort(ViewKind             kind,
               const MapStore &     store,
               const TangentSpace & space,
               const RowStore &     vectors,
               const Execution &    execution)
{
  const Describer describer(space, store.GetPreparation().UsesTotals());
  RowStore        descriptors = store.MakeRows(store.GetNumberOfRows(), describer.GetLength(kind));
  store.Limit(execution).ForEachItem(store.GetNumberOfRows(), [&](std::size_t row, const Execution &) {
    descriptors.Write(row,
                      kind == ViewKind::Transport ? describer.Describe(kind, {}, { vectors.Read(row) })
                                                  : describer.Describe(kind, store.GetDensity(row), {}));
  });
  return descriptors;
}

View
FitView(ViewKind             kind,
        const MapStore &     store,
        const TangentSpace & space,
        const RowStore &     descriptors,
        const Execution &    execution)
{
  if (kind != ViewKind::Transport)
  {
    // Logarithms in single precision cannot tell smaller differences apart.
    constexpr double histogramResolution = 1e-8;
    return FitView(descriptors, {}, kind == ViewKind::Histogram ? histogramResolution : 0, execution);
  }
  return FitView(descriptors,
                 store.GetPreparation().UsesTotals() ? store.GetTotals() : std::vector<double>(),
                 space.GetResolution(),
                 execution);
}
} // namespace itk::lot
