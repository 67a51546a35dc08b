#ifndef lot_report_Methods_h
#define lot_report_Methods_h

#include "prepare/Preparation.h"
#include "report/Report.h"

namespace itk::lot
{
/** Returns the sentences as one paragraph to paste, which names the software, and then the works that they cite. */
Section
MakeMethodsSection(const std::vector<std::string> & sentences);

/** Joins names as a sentence does, as in "a, b and c", and leaves none out. */
std::string
JoinWithAnd(const std::vector<std::string> & names);

/** Gives a length to three digits, with its unit. */
std::string
WriteLength(double length);

/** Returns a sentence on how the scans were prepared. */
std::string
WordPreparation(const Preparation & preparation);

/** Names the kind of transport, as in "balanced entropic optimal transport", with its source. */
std::string
NameTransport(const MapOptions & options);
} // namespace itk::lot

#endif
