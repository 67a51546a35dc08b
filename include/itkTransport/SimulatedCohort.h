#ifndef itkTransport_SimulatedCohort_h
#define itkTransport_SimulatedCohort_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Output.h"

namespace itk::lot
{
/** Writes cartoons of amyloid PET scans, negative and positive in turn, and their cohort.csv. The subjects are numbered
 * from `first`. The seed and a subject's number fix its scan. */
LinearOptimalTransport_EXPORT void
WriteSimulatedCohort(const Path & folder, unsigned int first, unsigned int count, unsigned int seed);

/** Writes such scans as they would come from two scanners, in folders of DICOM slices, and their cohort.csv. The folder
 * `space` gets templates, a reference region and an atlas. */
LinearOptimalTransport_EXPORT void
WriteSimulatedStudy(const Path & folder, unsigned int count, unsigned int seed);
} // namespace itk::lot

#endif
