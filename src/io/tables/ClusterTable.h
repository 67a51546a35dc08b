#ifndef lot_io_tables_ClusterTable_h
#define lot_io_tables_ClusterTable_h

#include "io/tables/CsvWriter.h"
#include "itkTransport/Cluster.h"

namespace itk::lot
{
/** The columns that AddCluster fills. */
std::vector<std::string>
ListClusterHeaders();

/** Adds a cluster's cells to the present row. */
CsvWriter &
AddCluster(CsvWriter & table, const Cluster & cluster);

std::string
TabulateClusters(const std::vector<Cluster> & clusters);
} // namespace itk::lot

#endif
