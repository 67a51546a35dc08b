#ifndef itkTransportMFAEstimator_h
#define itkTransportMFAEstimator_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportScanPreparation.h"
#include "itkTransportMFAModelSource.h"

namespace itk
{
/** \class TransportMFAEstimator
 * \brief Fits a TransportMFAModel to a cohort, labelled or not.
 *
 * It embeds the cohort at its mean image, runs K-means there within each class, pushes each centre back to a
 * template, maps the images again from their own templates, and fits probabilistic PCA in each plane.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportMFAEstimator : public TransportMFAModelSource
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMFAEstimator);

  using Self = TransportMFAEstimator;
  using Superclass = TransportMFAModelSource;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportMFAEstimator, TransportMFAModelSource);

  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** The preparation is optional. */
  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** The options include those of OptimalTransportMapFilter. */
  itkTransportOptionsMacro(lot::FitOptions);

  /** Each class gets this many templates, or fewer if it is too small. The default is 1, and zero has
   * cross-validation choose. */
  itkTransportNumberMacro(NumberOfTemplates, unsigned int, templates);

  /** Each plane gets this many components, or as many as its images span. Zero, the default, leaves it to the fit. */
  itkTransportNumberMacro(NumberOfComponents, unsigned int, components);

  /** The rule is "tangent", "image", "shared" or "kernel"; "transport" for a blend of those; or "auto", the default,
   * for a blend that also looks at voxels and edges. */
  itkTransportChoiceMacro(Rule, "rule");

  /** The shrinkage is relative to the mean eigenvalue. Zero, the default, has cross-validation choose. */
  itkTransportNumberMacro(Shrinkage, double, shrinkage);

  /** The solver is "smooth" or "exact". The model keeps it, and classifies with the same. */
  itkTransportChoiceMacro(Solver, "solver");

  /** The reach is as for OptimalTransportMapFilter, but by default it is zero, which chooses one. Infinity gives the
   * balanced model of the paper. */
  itkTransportNumberMacro(Reach, double, map.reach);

  itkTransportNumberMacro(Seed, unsigned int, seed);

  /** If this is on and there is a cache, the estimator leaves a .job file there for each map that a batch lacks, and
   * invokes a UserEvent. An observer may hand those files to a TransportMapWorker in another process, or to
   * `itk-lot work`. What is left is then computed here. */
  itkSetMacro(DelegateMaps, bool);
  itkGetConstMacro(DelegateMaps, bool);
  itkBooleanMacro(DelegateMaps);

  /** Returns the report as one page of HTML. */
  std::string
  ComputeReport();

  /** Writes one file if the name ends in .html, and otherwise a new or empty folder that also has each figure. */
  void
  WriteReport(const std::string & path, const std::string & commandLine = "");

  /** Returns what a user should know of the last run. */
  std::vector<std::string>
  GetNotes() const
  {
    return m_Notes;
  }

protected:
  TransportMFAEstimator();
  ~TransportMFAEstimator() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::FitOptions          m_Options;
  bool                     m_DelegateMaps{};
  std::vector<std::string> m_Notes;
};
} // namespace itk

#endif
