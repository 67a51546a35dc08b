#include "io/tables/BidsFiles.h"

#include "base/Error.h"
#include "io/FileNames.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
std::set<Path>
ListStartingWith(const Path & folder, const std::string & start)
{
  std::set<Path> entries;
  if (std::filesystem::is_directory(folder))
  {
    for (const auto & entry : std::filesystem::directory_iterator(folder))
    {
      if (entry.path().filename().string().starts_with(start))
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
  std::ranges::copy_if(entries, std::back_inserter(images), [](const Path & entry) {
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
  return std::ranges::any_of(sessions, [&](const Path & session) {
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
} // namespace itk::lot
