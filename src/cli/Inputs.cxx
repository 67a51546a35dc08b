#include "Inputs.h"

#include <algorithm>
#include <iterator>

namespace itk::lot::cli
{
TransportCohort::Pointer
TableArguments::Read(const std::vector<std::string> & paths) const
{
  auto cohort = TransportCohort::New();
  cohort->SetOptions(m_Options);
  for (const std::string & path : paths)
  {
    std::invoke(m_Reader, *cohort, path);
  }
  return cohort;
}

void
PreparationArguments::Declare(Arguments & arguments)
{
  arguments.Allow(lot::Declare(m_Options), "Preparation");
  arguments.Allow(
    { ListOption("space", "Templates of a standard space; each scan is registered to their best mixture", m_Space) },
    "Preparation");
  arguments.Allow("--mask", m_Mask, "An image in the common space; only what lies in it is analysed", "Preparation");
  arguments.Allow("--reference-region",
                  m_ReferenceRegion,
                  "A mask in the common space; scans are scaled to SUVR, and the total becomes a feature",
                  "Preparation");
}

TransportScanPreparation::Pointer
PreparationArguments::Make() const
{
  auto preparation = TransportScanPreparation::New();
  preparation->SetOptions(m_Options);
  preparation->SetMaskFileName(m_Mask);
  preparation->SetReferenceRegionFileName(m_ReferenceRegion);
  for (const std::string & path : m_Space)
  {
    preparation->AddSpaceTemplateFileName(path);
  }
  return preparation;
}

std::vector<Path>
PreparationArguments::ListInputs(const TransportCohort & cohort) const
{
  std::vector<Path> images(m_Space.begin(), m_Space.end());
  images.insert(images.end(), { m_Mask, m_ReferenceRegion });
  return cli::ListInputs(cohort, images);
}

std::vector<Path>
ListInputs(const TransportCohort & cohort, std::vector<Path> others)
{
  const std::vector<std::string> files = cohort.GetFileNames();
  others.insert(others.end(), files.begin(), files.end());
  return others;
}

void
PrintNotes(const std::vector<std::string> & notes)
{
  for (const std::string & note : notes)
  {
    std::cout << "Note: " << note << '\n';
  }
}

void
PrintWritten(unsigned int images, const std::string & folder)
{
  std::cout << "Wrote " << images << " images and cohort.csv to " << folder << std::endl;
}

void
PrintSummary(const std::vector<std::string> & lines, const Path & folder)
{
  std::ranges::copy(lines, std::ostream_iterator<std::string>(std::cout, "\n"));
  std::cout << "The report, with its pictures: " << (folder / "report.html").string() << '\n';
}
} // namespace itk::lot::cli
