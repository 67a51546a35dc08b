#include "predict/EnsembleFit.h"

#include "base/Error.h"
#include "predict/Lesson.h"
#include "statistics/Processes.h"

namespace itk::lot
{
namespace
{
constexpr double LocalPrior = 0.25;

/** Each source of kernels has the same prior, which its kernels share. */
std::vector<EnsembleMember>
ListMembers(const MixtureModel & model)
{
  std::vector<EnsembleMember> members;
  double                      sources = 0;
  for (const Source source :
       { Source::Transport, Source::Voxels, Source::Edges, Source::Histogram, Source::Combined, Source::Total })
  {
    if (IsInUse(source, model))
    {
      const std::vector<double> sharpnesses =
        source == Source::Total ? std::vector{ 0.0 } : std::vector{ 0.0, 1.0, 2.0 };
      for (const double sharpness : sharpnesses)
      {
        members.push_back({ source, sharpness, 0, 1 / static_cast<double>(sharpnesses.size()) });
      }
      ++sources;
    }
  }
  const double local = IsInUse(Source::Local, model) ? LocalPrior : 0;
  for (EnsembleMember & member : members)
  {
    member.prior *= (1 - local) / sources;
  }
  for (std::size_t scale = 0; local > 0 && scale < LocalWidths.size(); ++scale)
  {
    members.push_back({ Source::Local, 0, scale, (sources > 0 ? local : 1) / LocalWidths.size() });
  }
  return members;
}

/** Sets the weights, and lists the members whose weights are worth the time to fit them. */
Rows
WeighMembers(std::vector<EnsembleMember> & members, const std::vector<VectorXd> & logEvidence)
{
  if (members.empty())
  {
    return {};
  }
  constexpr double negligible = 1e-3;
  VectorXd         weights = WeighByEvidence(
    VectorXd::NullaryExpr(Count(members), [&](EigenIndex index) { return AverageEvidence(logEvidence[index]); }),
    VectorXd::NullaryExpr(Count(members), [&](EigenIndex index) { return members[index].prior; }));
  weights = (weights.array() > negligible).select(weights, 0);
  for (EigenIndex index = 0; index < weights.size(); ++index)
  {
    members[index].weight = weights(index) / weights.sum();
  }
  return FindPositiveEntries(weights);
}

/** Puts a member to some scans. Its kernel or its features are computed anew each time, since all would not fit in
 * memory together. */
class Examiner
{
public:
  Examiner(const MixtureModel & model, const RowStore & descriptors)
    : m_Model(model)
    , m_Descriptors(descriptors)
  {}

  VectorXd
  MeasureEvidence(EnsembleMember & member, const Lesson & lesson) const
  {
    if (member.source != Source::Local)
    {
      return MakeKernelFamily(ComputeKernel(member, m_Model, lesson.rows), lesson).MeasureEvidence();
    }
    const LocalView     view(m_Model.meanSpace, member.scale);
    const FeatureFamily family(lesson.regression, DescribeWindows(view, lesson));
    VectorXd            logEvidence = family.MeasureEvidence();
    member.evidence = ToStd(ToAllWindows(view, family.CompareWithNoEffect(logEvidence)));
    member.signs = ToStd(ToAllWindows(view, family.Fit(VectorXd::Ones(logEvidence.size())).rightCols(1).cwiseSign()));
    return logEvidence;
  }

  HeldOut
  HoldOut(const EnsembleMember & member, const Lesson & lesson, const VectorXd & weights) const
  {
    return member.source == Source::Local
             ? FeatureFamily(lesson.regression, DescribeWindows({ m_Model.meanSpace, member.scale }, lesson))
                 .HoldOut(weights)
             : MakeKernelFamily(ComputeKernel(member, m_Model, lesson.rows), lesson).HoldOut(weights);
  }

  /** Sets the member's coefficients, and returns its values on those same scans. */
  MatrixXd
  Fit(EnsembleMember & member, const Lesson & lesson, const VectorXd & weights) const
  {
    if (member.source == Source::Local)
    {
      const LocalView view(m_Model.meanSpace, member.scale);
      const FloatRows windows = DescribeWindows(view, lesson);
      const MatrixXd  slopes = FeatureFamily(lesson.regression, windows).Fit(weights);
      member.coefficients = ToAllWindows(view, slopes);
      MatrixXd values(windows.rows(), slopes.cols());
      for (EigenIndex row = 0; row < windows.rows(); ++row)
      {
        values.row(row) = windows.row(row).cast<double>() * slopes;
      }
      return values;
    }
    const MatrixXd kernel = ComputeKernel(member, m_Model, lesson.rows);
    const MatrixXd coefficients = MakeKernelFamily(kernel, lesson).Fit(weights);
    member.coefficients = MatrixXd::Zero(Count(m_Model.planeOfRow), coefficients.cols());
    AssignRows(member.coefficients, lesson.rows, coefficients);
    return kernel * coefficients;
  }

private:
  KernelFamily
  MakeKernelFamily(const MatrixXd & kernel, const Lesson & lesson) const
  {
    const double shrinkage = m_Model.options.shrinkage;
    return { lesson.regression, kernel, shrinkage > 0 ? 1 / shrinkage : 0 };
  }

  FloatRows
  DescribeWindows(const LocalView & view, const Lesson & lesson) const
  {
    const Rows windows = view.ListWindows();
    FloatRows  features(lesson.rows.size(), windows.size());
    for (EigenIndex row = 0; row < features.rows(); ++row)
    {
      const std::vector<float> values = Select(view.Describe(m_Descriptors.Read(lesson.rows[row])), windows);
      features.row(row) = Eigen::RowVectorXf::Map(values.data(), Count(values));
    }
    return features;
  }

  static MatrixXd
  ToAllWindows(const LocalView & view, const MatrixXd & values)
  {
    MatrixXd all = MatrixXd::Zero(static_cast<EigenIndex>(view.GetLength()), values.cols());
    AssignRows(all, view.ListWindows(), values);
    return all;
  }

  const MixtureModel & m_Model;
  const RowStore &     m_Descriptors;
};
} // namespace

FittedEnsemble
FitEnsemble(const MixtureModel & model,
            const RowStore &     descriptors,
            const FoldSource &   folds,
            const MatrixXd &     targets,
            const Execution &    execution)
{
  const Lesson judged = ChooseRowsToJudge(folds, targets);
  const Lesson learnt = ChooseRowsToLearn(folds, targets, judged);
  if (!model.adjustment.means.empty() && judged.weights.sum() < static_cast<double>(judged.regression.basis.cols() + 2))
  {
    Fail("there are too few subjects to adjust for ", ListNames(model.options.adjust));
  }
  FittedEnsemble fitted{
    { ListMembers(model), ToStd(learnt.targets.transpose() * learnt.weights / learnt.weights.sum()), {} },
    judged.rows,
    MatrixXd::Zero(Count(judged.rows), targets.cols()),
    judged.weights
  };
  std::vector<EnsembleMember> & members = fitted.ensemble.members;
  const Examiner                examiner(model, descriptors);

  std::vector<VectorXd> logEvidence(members.size());
  execution.Stage(0, 0.6).ForEachItem(members.size(), [&](std::size_t index, const Execution &) {
    logEvidence[index] = examiner.MeasureEvidence(members[index], judged);
  });
  const Rows used = WeighMembers(members, logEvidence);

  std::vector<HeldOut>  heldOut(used.size());
  std::vector<MatrixXd> inSample(used.size());
  execution.Stage(0.6, 1).ForEachItem(used.size(), [&](std::size_t index, const Execution &) {
    const VectorXd weights = WeighByEvidence(logEvidence[used[index]]);
    heldOut[index] = examiner.HoldOut(members[used[index]], judged, weights);
    inSample[index] = examiner.Fit(members[used[index]], learnt, weights);
  });

  MatrixXd sum = MatrixXd::Zero(Count(learnt.rows), targets.cols());
  VectorXd priors(used.size());
  for (EigenIndex index = 0; index < priors.size(); ++index)
  {
    sum += members[used[index]].weight * inSample[index];
    priors(index) = members[used[index]].prior;
  }
  fitted.ensemble.offsets = learnt.regression.RegressOnCovariates(sum);
  if (!used.empty())
  {
    fitted.departures = AverageHeldOut(heldOut, priors).predictions;
  }
  return fitted;
}
} // namespace itk::lot
