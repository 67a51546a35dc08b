#include "itkTransportMFAEstimator.h"

#include "base/Threads.h"
#include "cohort/Copies.h"
#include "io/DiskStorage.h"
#include "predict/Fit.h"
#include "report/Pages.h"
#include "study/Realism.h"

namespace itk
{
namespace
{
lot::Report
ReportWholeFit(TransportMFAEstimator & estimator, const std::string & commandLine)
{
  estimator.Update();
  const lot::Model & model = *estimator.GetOutput()->GetState();
  const lot::Cohort  training = lot::OmitRows(estimator.GetCohort()->GetScans(), model.omittedRows);
  const lot::Realism realism = lot::MeasureRealism(model,
                                                   training,
                                                   lot::OpenStorage(estimator.GetOptions().storage, false),
                                                   lot::Execution(lot::CountThreads(estimator)));
  lot::Report        report = lot::ReportFit(model, training, realism);
  lot::AddClosingSections(report, estimator.GetNotes(), commandLine, estimator.GetOutput()->GetDescription());
  return report;
}
} // namespace

TransportMFAEstimator::TransportMFAEstimator()
{
  this->AddRequiredInputName("Cohort", 0);
}

void
TransportMFAEstimator::GenerateData()
{
  const lot::Execution execution(*this);
  m_Notes = this->GetCohort()->GetNotes();
  auto model = std::make_shared<lot::Model>(lot::FitModel(this->GetCohort()->GetScans(),
                                                          m_Options,
                                                          TransportScanPreparation::GetSetup(this->GetPreparation()),
                                                          lot::OpenStorage(m_Options.storage, m_DelegateMaps),
                                                          m_Notes,
                                                          execution));
  execution.Report(1);
  this->GetOutput()->SetState(std::move(model));
}

std::string
TransportMFAEstimator::ComputeReport()
{
  return lot::RenderHtml(ReportWholeFit(*this, {}));
}

void
TransportMFAEstimator::WriteReport(const std::string & path, const std::string & commandLine)
{
  const lot::Report report = ReportWholeFit(*this, commandLine);
  if (lot::Path(path).extension() == ".html")
  {
    lot::WriteText(path, lot::RenderHtml(report));
    return;
  }
  lot::WriteFolderWhole(path, [&](const lot::Path & staged) { lot::WriteReport(report, staged); });
}

void
TransportMFAEstimator::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
}
} // namespace itk
