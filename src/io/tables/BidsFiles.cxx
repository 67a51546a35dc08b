#include "io/tables/BidsFiles.h"

#include "base/Error.h"
#include "io/FileNames.h"
#include "io/tables/Table.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

namespace itk::lot
{
namespace
{
using TracerSidecar = std::pair<Entities, std::string>;

std::set<Path>
ListStartingWith(const Path & folder, const std::string & start)
{
  std::set<Path> entries;
  if (std::filesystem::is_directory(folder))
  {
    for (const auto & entry : std::filesystem::directory_iterator(folder))
    {
      if (entry.path().filename().string().rfind(start, 0) == 0)
      {
        entries.insert(entry.path());
      }
    }
  }
  return entries;
}

/** A subject's own folder counts as one, for data sets without sessions. */
std::vector<Path>
ListSessionFolders(const Path & root)
{
  std::vector<Path> folders;
  for (const Path & subject : ListStartingWith(root, "sub-"))
  {
    const std::set<Path> sessions = ListStartingWith(subject, "ses-");
    folders.push_back(subject);
    folders.insert(folders.end(), sessions.begin(), sessions.end());
  }
  return folders;
}

std::vector<Path>
ListPetImages(const Path & session)
{
  const std::set<Path> entries = ListStartingWith(session / "pet", "sub-");
  std::vector<Path>    images;
  std::copy_if(entries.begin(), entries.end(), std::back_inserter(images), [](const Path & entry) {
    return EndsWithAny(entry, { "_pet.nii", "_pet.nii.gz" });
  });
  return images;
}

Entities
ParseEntities(const std::string & name)
{
  Entities           entities;
  std::istringstream parts(name);
  for (std::string part; std::getline(parts, part, '_');)
  {
    if (const std::size_t dash = part.find('-'); dash != std::string::npos)
    {
      entities[part.substr(0, dash)] = part.substr(dash + 1);
    }
  }
  return entities;
}

/** The most specific comes last. */
std::vector<TracerSidecar>
ReadTracerSidecars(const Path & folder)
{
  std::vector<TracerSidecar> sidecars;
  for (const Path & path : ListStartingWith(folder, ""))
  {
    const std::string name = path.filename().string();
    const Entities    entities = ParseEntities(name);
    if (name != "pet.json" && (name[0] == '.' || entities.empty() || !EndsWithAny(path, { "_pet.json" })))
    {
      continue;
    }
    Concerning(name, [&] {
      const auto fields = nlohmann::json::parse(ReadTableText(path), nullptr, false);
      if (!fields.is_object())
      {
        Fail("it is not valid JSON, so the scan's tracer is unknown; repair it");
      }
      if (const auto found = fields.find("TracerName"); found != fields.end() && found->is_string() && *found != "n/a")
      {
        sidecars.emplace_back(entities, found->get<std::string>());
      }
    });
  }
  std::stable_sort(sidecars.begin(), sidecars.end(), [](const auto & first, const auto & second) {
    return first.first.size() < second.first.size();
  });
  return sidecars;
}
} // namespace

bool
IsBidsRoot(const Path & folder)
{
  if (!std::filesystem::is_directory(folder))
  {
    return false;
  }
  const std::vector<Path> sessions = ListSessionFolders(folder);
  // A data set with no PET is still known for one, so that it is refused in plain words.
  const bool isDescribed = std::filesystem::exists(folder / "dataset_description.json");
  return std::any_of(sessions.begin(), sessions.end(), [&](const Path & session) {
    return !ListPetImages(session).empty() || (isDescribed && std::filesystem::is_directory(session / "anat"));
  });
}

std::vector<BidsScan>
ListBidsScans(const Path & root)
{
  std::vector<BidsScan> scans;
  for (const Path & session : ListSessionFolders(root))
  {
    for (const Path & image : ListPetImages(session))
    {
      BidsScan scan{ image.lexically_relative(root), ParseEntities(image.filename().string()) };
      for (const Path & folder : session.lexically_relative(root))
      {
        const std::string key = folder.string().substr(0, 3);
        scan.entities.emplace(key, folder.string().substr(key.size() + 1));
        if (scan.Spell(key) != folder.string())
        {
          Fail(scan.path.generic_string(),
               " is named for ",
               scan.Spell(key),
               ", but lies in ",
               folder.string(),
               "; rename or move it");
        }
      }
      scans.push_back(scan);
    }
  }
  return scans;
}

std::vector<std::string>
ReadTracerNames(const Path & root, const std::vector<BidsScan> & scans)
{
  std::map<Path, std::vector<TracerSidecar>> sidecarsIn;
  std::vector<std::string>                   names;
  for (const BidsScan & scan : scans)
  {
    std::string & name = names.emplace_back();
    Path          folder = root;
    for (const Path & step : scan.path)
    {
      if (sidecarsIn.count(folder) == 0)
      {
        sidecarsIn[folder] = ReadTracerSidecars(folder);
      }
      for (const auto & [entities, tracerName] : sidecarsIn[folder])
      {
        if (std::includes(scan.entities.begin(), scan.entities.end(), entities.begin(), entities.end()))
        {
          name = tracerName;
        }
      }
      folder /= step;
    }
  }
  return names;
}
} // namespace itk::lot
