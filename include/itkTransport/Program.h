#ifndef itkTransport_Program_h
#define itkTransport_Program_h

#include "LinearOptimalTransportExport.h"

#include <functional>
#include <string>

namespace itk::lot
{
/** Returns the work's exit status, or prints the prefix and the cause and returns 1 if the work throws or its standard
 * output is lost. A signal to stop removes unfinished outputs and ends the process in the same way, unless it was
 * ignored from the start, as under nohup. */
LinearOptimalTransport_EXPORT int
RunProgram(const std::string & messagePrefix, const std::function<int()> & work);

/** Throws if anything that was printed has been lost. */
LinearOptimalTransport_EXPORT void
FlushStandardOutput();

LinearOptimalTransport_EXPORT bool
IsStandardErrorATerminal();

/** Sets ITK's global default number of threads, and records that it was chosen, so that no quota lowers it. */
LinearOptimalTransport_EXPORT void
SetDefaultThreads(unsigned int threads);
} // namespace itk::lot

#endif
