#ifndef lot_prepare_PreparationFit_h
#define lot_prepare_PreparationFit_h

#include "prepare/Preparation.h"

namespace itk::lot
{
struct FittedPreparation
{
  Preparation preparation;
  /** Of the cohort's own scans, so that they need not be found again. */
  std::vector<Placement> placements;
};

/** A cohort with its preparation, from which a report can show the scans. */
struct PlacedCohort
{
  Cohort            cohort;
  FittedPreparation fitted;
};

/** Checks the cohort, and finds its alignment, its grid and the region where all its scans have data. For a pair, the
 * first scan stays where it is and gives the lattice. */
FittedPreparation
FitPreparation(const Cohort &           cohort,
               const PreparationSetup & setup,
               Notes &                  notes,
               const Execution &        execution,
               bool                     isPair = false);

/** Notes which DICOM series are read. If the setup compares totals in the scans' own units, this returns the unit that
 * they declare, and throws if they declare several. */
std::string
ReviewHeaders(const Cohort &                   cohort,
              const std::vector<ImageHeader> & headers,
              const PreparationSetup &         setup,
              Notes &                          notes);

/** The grid with right angles and this spacing that covers a grid. Zero keeps its own spacing. */
Grid
WithSpacing(const Grid & grid, double spacing);

/** Notes what was left out of these scans. */
void
NoteLosses(const Cohort &              cohort,
           const std::vector<double> & negativeShares,
           const std::vector<double> & outsideShares,
           Notes &                     notes);
} // namespace itk::lot

#endif
