#ifndef lot_cli_Inputs_h
#define lot_cli_Inputs_h

#include "cli/Command.h"
#include "cohort/CohortChecks.h"
#include "io/tables/Table.h"

#include "itkTransportMFAModelReader.h"
#include "itkTransportScanPreparation.h"

/** Arguments that several commands share. */
namespace itk::lot::cli
{

class TableArguments
{
public:
  /** A table with more rows is refused before it takes any memory. */
  explicit TableArguments(unsigned int mostRows = MostTableRows)
    : m_MostRows(mostRows)
  {}

  void
  Declare(Arguments & arguments)
  {
    arguments.Allow(lot::Declare(m_Options), "Table");
  }

  /** Each path is a table, a folder or a scan. */
  TransportCohort::Pointer
  Read(const std::vector<std::string> & paths) const;

private:
  TableOptions m_Options;
  unsigned int m_MostRows;
};

class PreparationArguments
{
public:
  void
  Declare(Arguments & arguments);

  TransportScanPreparation::Pointer
  Make() const;

  /** The cohort's files, and the masks. */
  std::vector<Path>
  ListInputs(const TransportCohort & cohort) const;

private:
  PreparationOptions m_Options;
  std::string        m_Mask;
  std::string        m_ReferenceRegion;
};

/** The cohort's files, and these. */
std::vector<Path>
ListInputs(const TransportCohort & cohort, std::vector<Path> others);

void
PrintNotes(const std::vector<std::string> & notes);

/** The lines, and where the folder's report is. */
void
PrintSummary(const std::vector<std::string> & lines, const Path & folder);
} // namespace itk::lot::cli

#endif
