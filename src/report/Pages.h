#ifndef lot_report_Pages_h
#define lot_report_Pages_h

#include "cohort/Cohort.h"
#include "itkTransport/StudyResults.h"
#include "prepare/Preparation.h"
#include "report/Report.h"

namespace itk::lot
{
struct Model;
struct Realism;

/** The weight of each view, and where the local evidence lies. The model has an ensemble. */
Section
ShowEvidence(const Model & model);

/** Each scan's score, and the worst scans under the target's outline. The preparation registers, and there is a
 * placement for each scan. */
Section
ShowRegistration(const Preparation & preparation, const Cohort & cohort, const std::vector<Placement> & placements);

/** What it uses, templates, components, the embedding, samples and outliers. The cohort is the one that it was fitted
 * to, or empty.
 */
void
AddModelSections(Report & report, const Model & model, const Cohort & training);

Section
ShowRealism(const Realism & realism);

/** Those, after a summary and the curves of the fit's own folds, and then the realism. */
Report
ReportFit(const Model & model, const Cohort & training, const Realism & realism);

inline std::vector<std::string>
WithNotes(std::vector<std::string> lines, const Notes & notes)
{
  for (const std::string & note : notes)
  {
    lines.push_back("Note: " + note);
  }
  return lines;
}

Report
ReportEvaluation(const Evaluation & evaluation);
/** Plain sentences on how the model did, and on whether a baseline beat it. */
std::vector<std::string>
Summarise(const Evaluation & evaluation);

/** The change is drawn over the underlay, or over the mean image if that has no values. */
Report
ReportComparison(const Comparison & comparison, const Raster & underlay = {});
std::vector<std::string>
Summarise(const Comparison & comparison);
} // namespace itk::lot

#endif
