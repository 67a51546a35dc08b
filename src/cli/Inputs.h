#ifndef lot_cli_Inputs_h
#define lot_cli_Inputs_h

#include "Command.h"

#include "itkTransport/OptionKinds.h"
#include "itkTransport/Output.h"
#include "itkTransportMFAModelReader.h"
#include "itkTransportScanPreparation.h"

/** Several commands share these arguments. */
namespace itk::lot::cli
{
class TableArguments
{
public:
  using Reader = void (TransportCohort::*)(const std::string &);

  /** The reader sets how many rows a table may have. */
  explicit TableArguments(Reader reader = &TransportCohort::Read)
    : m_Reader(reader)
  {}

  void
  Declare(Arguments & arguments)
  {
    arguments.Allow(lot::Declare(m_Options), "Table");
  }

  void
  SetReader(Reader reader)
  {
    m_Reader = reader;
  }

  /** Each path is a table, a folder or a scan. */
  TransportCohort::Pointer
  Read(const std::vector<std::string> & paths) const;

private:
  TableOptions m_Options;
  Reader       m_Reader;
};

class PreparationArguments
{
public:
  void
  Declare(Arguments & arguments);

  TransportScanPreparation::Pointer
  Make() const;

  /** Returns the cohort's files, the masks and the templates. */
  std::vector<Path>
  ListInputs(const TransportCohort & cohort) const;

private:
  PreparationOptions       m_Options;
  std::string              m_Mask;
  std::string              m_ReferenceRegion;
  std::vector<std::string> m_Space;
};

/** Returns the other paths, and the cohort's files. */
std::vector<Path>
ListInputs(const TransportCohort & cohort, std::vector<Path> others);

void
PrintNotes(const std::vector<std::string> & notes);

/** Says that a folder of images and their table was written. */
void
PrintWritten(unsigned int images, const std::string & folder);

/** Says how many rows had the verb done to them and were flagged, and then throws if any failed. */
template <typename TInference>
void
ConcludeInference(const TInference & inference, const std::string & verb, const std::string & output)
{
  std::vector<std::string> errors;
  unsigned int             flagged = 0;
  for (unsigned int row = 0; row < inference.GetNumberOfResults(); ++row)
  {
    flagged += inference.GetFlags(row).empty() ? 0 : 1;
    if (!inference.GetError(row).empty())
    {
      errors.push_back(inference.GetError(row));
    }
  }
  std::cout << verb << ' ' << inference.GetNumberOfResults() - errors.size() << " images, and wrote " << output
            << std::endl;
  if (flagged > 0)
  {
    PrintNotes({ Text("Do not trust the results of the ", flagged, " that have a reason in the flag column.") });
  }
  if (!errors.empty())
  {
    Fail(errors[0], errors.size() > 1 ? Text(" (", errors.size() - 1, " more failed; see the error column)") : "");
  }
}

/** Prints the lines, and where the folder's report is. */
void
PrintSummary(const std::vector<std::string> & lines, const Path & folder);
} // namespace itk::lot::cli

#endif
