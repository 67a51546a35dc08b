#ifndef lot_model_Preparation_h
#define lot_model_Preparation_h

#include "model/Cohort.h"
#include "transport/Density.h"
#include "transport/Execution.h"

namespace itk::lot
{
/** Turns a scan into a density on a model's grid. It is fitted to a cohort, stored, and applied again. */
struct Preparation
{
  Grid grid;
};

Preparation
FitPreparation(const Cohort & cohort, const Execution & execution);

/** A failure names the scan. */
Density
Prepare(const Preparation & preparation, const Scan & scan, const Execution & execution);
} // namespace itk::lot

#endif
