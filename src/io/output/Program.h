#ifndef lot_io_output_Program_h
#define lot_io_output_Program_h

#include <functional>
#include <string>

/** What the command line and the Slicer modules do around their work. */
namespace itk::lot
{
/** Returns the work's exit status, or prints the prefix and the cause and returns 1 if the work throws or its standard
 * output is lost. A signal to stop removes unfinished outputs and ends the process in the same way, unless it was
 * ignored from the start, as under nohup. */
int
RunProgram(const std::string & messagePrefix, const std::function<int()> & work);

/** Throws if anything that was printed has been lost. */
void
FlushStandardOutput();
} // namespace itk::lot

#endif
