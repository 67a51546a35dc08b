#include "io/tables/BidsScans.h"

#include "base/Error.h"
#include "cohort/Labels.h"
#include "io/pet/Sidecar.h"

#include <algorithm>
#include <regex>
#include <set>

namespace itk::lot
{
namespace
{
std::vector<BidsScan>
KeepEntities(const std::vector<BidsScan> & scans, const std::string & choice)
{
  const std::regex                             word("[^,_ ]+");
  std::map<std::string, std::set<std::string>> allowed;
  for (std::sregex_token_iterator part(choice.begin(), choice.end(), word), end; part != end; ++part)
  {
    const std::size_t dash = part->str().find('-');
    if (dash == std::string::npos)
    {
      Fail("--entities must be parts of BIDS names, such as rec-ac,run-1, not ", choice);
    }
    allowed[part->str().substr(0, dash)].insert(part->str());
  }
  std::vector<BidsScan> kept;
  std::ranges::copy_if(scans, std::back_inserter(kept), [&](const BidsScan & scan) {
    return std::ranges::all_of(allowed, [&](const auto & entry) {
      const std::string own = scan.Spell(entry.first);
      return entry.second.count(own.empty() ? entry.first + "-none" : own) > 0;
    });
  });
  if (kept.empty())
  {
    Fail("no PET scan has ", choice, " in its name; the first is ", scans[0].path.filename().string());
  }
  return kept;
}

std::vector<std::string>
ReadTracerNames(const Path & root, const std::vector<BidsScan> & scans)
{
  std::vector<std::string> names(scans.size());
  std::ranges::transform(scans, names.begin(), [&](const BidsScan & scan) {
    return Sidecar(FindSidecars(std::filesystem::absolute(root / scan.path).lexically_normal())).GetText("TracerName");
  });
  return names;
}

/** It is the same for FDG, [18F]FDG and F-18 fdg. */
std::string
TracerKey(const std::string & name)
{
  static const std::regex isotope("^(18f|f18|11c|c11)(?=.)");
  return std::regex_replace(WithoutPunctuation(name), isotope, "");
}

/** A scan with only a TracerName takes the trc entity that goes with that name elsewhere, if only one does. */
void
SetTracers(std::vector<BidsScan> & scans, const std::vector<std::string> & names)
{
  std::map<std::string, std::set<std::string>> entitiesOfName;
  for (std::size_t row = 0; row < scans.size(); ++row)
  {
    if (scans[row].entities.contains("trc"))
    {
      scans[row].tracer = scans[row].entities.at("trc");
      entitiesOfName[TracerKey(names[row])].insert(scans[row].tracer);
    }
  }
  for (std::size_t row = 0; row < scans.size(); ++row)
  {
    if (scans[row].tracer.empty() && !names[row].empty())
    {
      const std::set<std::string> & entities = entitiesOfName[TracerKey(names[row])];
      scans[row].tracer = entities.size() == 1 ? *entities.begin() : names[row];
    }
  }
}

/** Each comes with its number of scans. Those that state no tracer are left out. */
std::vector<std::string>
ListTracers(const std::vector<BidsScan> & scans)
{
  std::map<std::string, std::vector<std::string>> spellings;
  for (const BidsScan & scan : scans)
  {
    spellings[TracerKey(scan.tracer)].push_back(scan.tracer);
  }
  spellings.erase("");
  std::vector<std::string> tracers;
  tracers.reserve(spellings.size());
  for (const auto & [key, all] : spellings)
  {
    tracers.push_back(Text(all[0], " (", all.size(), ')'));
  }
  return tracers;
}

std::vector<BidsScan>
KeepTracer(std::vector<BidsScan>            scans,
           const std::vector<std::string> & names,
           const std::string &              choice,
           Notes &                          notes)
{
  SetTracers(scans, names);
  std::set<std::string>    chosen;
  std::vector<std::string> unknown;
  for (std::size_t row = 0; row < scans.size(); ++row)
  {
    const std::string key = TracerKey(scans[row].tracer);
    if (choice.empty() || key == TracerKey(choice) || TracerKey(names[row]) == TracerKey(choice))
    {
      chosen.insert(key);
    }
    if (key.empty())
    {
      unknown.push_back(scans[row].path.filename().string());
    }
  }
  std::vector<BidsScan> kept;
  std::ranges::copy_if(
    scans, std::back_inserter(kept), [&](const BidsScan & scan) { return chosen.contains(TracerKey(scan.tracer)); });
  if (kept.empty())
  {
    Fail("no PET scan is of the tracer ",
         choice,
         "; ",
         unknown.size() == scans.size() ? "none has a trc entity or a TracerName"
                                        : "there are " + ListNames(ListTracers(scans)));
  }
  if (ListTracers(kept).size() > 1)
  {
    Fail("its PET scans are of several tracers: ", ListNames(ListTracers(kept)), "; choose one with --tracer");
  }
  if (!unknown.empty() && unknown.size() < scans.size())
  {
    notes.push_back(Text("These scans state no tracer, and are ",
                         choice.empty() ? "taken for the same as the others" : "left out",
                         ": ",
                         ListNames(unknown),
                         '.'));
  }
  return kept;
}

/** Runs and tasks are further scans of one person. Reconstructions are versions of one scan, and may differ in kind. */
void
CheckRepeats(const std::vector<BidsScan> & scans, Notes & notes)
{
  std::map<std::string, std::string> files;
  std::map<std::string, std::size_t> scansInSession;
  std::vector<std::string>           repeated;
  std::set<std::string>              reconstructions;
  for (const BidsScan & scan : scans)
  {
    const std::string session = scan.Spell("sub") + (scan.Spell("ses").empty() ? "" : '_' + scan.Spell("ses"));
    const std::string name = scan.path.filename().string();
    if (const auto [first, isNew] = files.emplace(session + scan.Spell("task") + scan.Spell("run"), name); !isNew)
    {
      Fail(first->second,
           " and ",
           name,
           " are versions of one scan; choose with --entities, as in rec-ac, where rec-none stands for no such part, "
           "or move one away");
    }
    if (++scansInSession[session] == 2)
    {
      repeated.push_back(session);
    }
    reconstructions.insert(scan.Spell("rec").empty() ? "rec-none" : scan.Spell("rec"));
  }
  if (!repeated.empty())
  {
    notes.push_back(
      Text("These have several runs or tasks, which count as scans of one person unless --entities chooses one: ",
           ListNames(repeated),
           '.'));
  }
  if (reconstructions.size() > 1)
  {
    notes.push_back(Text("The scans are of several reconstructions: ",
                         ListNames({ reconstructions.begin(), reconstructions.end() }),
                         '.'));
  }
}
} // namespace

std::vector<BidsScan>
ChooseBidsScans(const Path & root, const TableOptions & options, Notes & notes)
{
  std::vector<BidsScan> scans = ListBidsScans(root);
  if (scans.empty())
  {
    Fail("this BIDS folder has no PET scans, which would be sub-*/[ses-*/]pet/*_pet.nii[.gz]; list other images in a "
         "table");
  }
  const std::size_t count = scans.size();
  scans = KeepEntities(scans, options.entities);
  scans = KeepTracer(scans, ReadTracerNames(root, scans), options.tracer, notes);
  CheckRepeats(scans, notes);
  if (scans.size() < count)
  {
    notes.push_back(Text("Of the BIDS folder's ", count, " PET scans, ", scans.size(), " are chosen."));
  }
  return scans;
}
} // namespace itk::lot
