#include "io/tables/SubjectFolders.h"

#include "io/dicom/Dicom.h"
#include "io/dicom/DicomDictionary.h"
#include "io/dicom/DicomFile.h"

#include <itksys/SystemTools.hxx>

#include <algorithm>
#include <locale>
#include <set>

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
/** A shorter text could be part of a label by chance. */
constexpr std::size_t ShortestIdentifier = 3;

/** The ID and the name. Either is empty if it is not known. */
using Patient = std::pair<std::string, std::string>;

/** Exports change the case and punctuation of what they name folders by. DICOM's text need not be UTF-8. */
std::string
KeepLettersAndDigits(const std::string & text)
{
  std::string kept;
  std::ranges::copy_if(
    text, std::back_inserter(kept), [](char letter) { return std::isalnum(letter, std::locale::classic()); });
  return itksys::SystemTools::LowerCase(kept);
}

Path
FindDicomFile(const Path & scan)
{
  if (!fs::is_directory(scan))
  {
    return IsDicomFile(scan) ? scan : Path();
  }
  const fs::recursive_directory_iterator end;
  const auto found = std::find_if(fs::recursive_directory_iterator(scan), end, [](const fs::directory_entry & entry) {
    return entry.path().filename() != "DICOMDIR" && IsDicomFile(entry.path());
  });
  return found == end ? Path() : found->path();
}

/** A damaged file gives nobody here, and is refused when its scan is read. */
Patient
ReadPatient(const Path & scan)
{
  const Path file = FindDicomFile(scan);
  if (file.empty())
  {
    return {};
  }
  DicomFile parsed;
  try
  {
    ParseDicom(file, parsed);
  }
  catch (const std::exception &)
  {
    return {};
  }
  const DicomTags tags(parsed.elements);
  return { KeepLettersAndDigits(tags.GetText(dicom::PatientID)),
           KeepLettersAndDigits(tags.GetText(dicom::PatientName)) };
}

bool
IsNamedAfter(const std::string & folder, const Patient & patient)
{
  const auto holds = [name = KeepLettersAndDigits(folder)](const std::string & identifier) {
    return identifier.size() >= ShortestIdentifier && name.contains(identifier);
  };
  return holds(patient.first) || holds(patient.second);
}

bool
LooksLikeIdentifier(const std::string & name)
{
  return name.size() >= ShortestIdentifier && name.find_first_of("0123456789") != std::string::npos;
}

/** As in patient/study/series, where the scan is the study. */
bool
HasSeriesFolders(const Path & scan)
{
  return fs::is_directory(scan) && !HoldsDicom(scan);
}
} // namespace

bool
AreSubjectFolders(const ScansByFolder & folders)
{
  std::set<Patient> owners;
  bool              allLookLikePeople = folders.size() > 1;
  for (const auto & [name, scans] : folders)
  {
    std::set<Patient> patients;
    std::ranges::transform(scans, std::inserter(patients, patients.end()), ReadPatient);
    const Patient & patient = *patients.begin();
    const bool      holdsOne = patients.size() == 1;
    const bool      isBidsSubject = name.starts_with("sub-") && LooksLikeIdentifier(name);
    if (isBidsSubject || (holdsOne && IsNamedAfter(name, patient)))
    {
      return true;
    }
    const bool couldBePerson = holdsOne && !IsNamedAfter(scans[0].filename().string(), patient);
    if (couldBePerson && patient != Patient())
    {
      owners.insert(patient);
    }
    // Without DICOM's word for it, as after anonymisation, only the names and the layout are left to go by.
    allLookLikePeople &=
      couldBePerson && LooksLikeIdentifier(name) && (scans.size() == 1 || std::ranges::all_of(scans, HasSeriesFolders));
  }
  return allLookLikePeople || 2 * owners.size() > folders.size();
}
} // namespace itk::lot
