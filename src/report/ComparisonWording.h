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

/** Says which of the global test and the test of clusters found nothing. It is empty if both found something. */
std::string
MakeNotice(const Comparison & comparison);

/** Lists the leading clusters of one measure. Without any, it has only its header. */
TextTable
TabulateClusters(const Comparison & comparison, const std::string & measure);

TextTable
TabulateRegions(const Comparison & comparison);
} // namespace itk::lot

#endif
