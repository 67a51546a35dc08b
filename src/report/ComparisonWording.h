#ifndef lot_report_ComparisonWording_h
#define lot_report_ComparisonWording_h

#include "itkTransport/StudyResults.h"
#include "report/Report.h"

namespace itk::lot
{
/** Returns the clusters of one measure that are significant, strongest first. */
std::vector<Cluster>
ListSignificant(const Comparison & comparison, const std::string & measure);

/** Gives a group's name with its size, as in "AD (n = 20)". */
std::string
NameGroup(const Comparison & comparison, std::size_t group);

/** Says what is compared and in how many, as a figure's title. */
std::string
MakeTitle(const Comparison & comparison);

/** Says which of the global test and the test of clusters found nothing. A figure of significant clusters needs no word
 * of the global test, unless it shows the maps. */
std::string
MakeNotice(const Comparison & comparison, bool showsMaps);

/** Lists the leading clusters of one measure. Without any, it has only its header. */
TextTable
TabulateClusters(const Comparison & comparison, const std::string & measure);

TextTable
TabulateRegions(const Comparison & comparison);
} // namespace itk::lot

#endif
