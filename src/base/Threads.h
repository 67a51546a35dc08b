#ifndef lot_base_Threads_h
#define lot_base_Threads_h

#include "itkTransport/Program.h"

namespace itk
{
class ProcessObject;
}

/** How many threads to use. A number that somebody chose wins. Otherwise it is the processors that we may use. */
namespace itk::lot
{
/** ITK's global default if that was chosen, and otherwise no more than the affinity, cgroups and Slurm allow. */
unsigned int
CountDefaultThreads();

/** Chooses the default for work that the calling thread starts, and returns the previous choice. Zero is no choice. */
unsigned int
ExchangeThreadsOfCaller(unsigned int threads);

/** The filter's own number if that was chosen, and otherwise the default. */
unsigned int
CountThreads(const ProcessObject & filter);
} // namespace itk::lot

#endif
