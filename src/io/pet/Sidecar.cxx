#include "io/pet/Sidecar.h"

#include "base/Error.h"
#include "io/FileNames.h"
#include "io/tables/Table.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <nlohmann/json.hpp>

namespace itk::lot
{
namespace
{
constexpr std::size_t MostBidsEntities = 12;

/** Gives the entities, such as sub-01, and then the suffix. */
std::vector<std::string>
SplitBidsName(const Path & scan)
{
  return itksys::SystemTools::SplitString(NameSidecar(scan).stem().string(), '_');
}

/** A link to a file that was never fetched counts, so that it is refused rather than passed over. */
bool
IsListed(const Path & file)
{
  return std::filesystem::exists(std::filesystem::symlink_status(file));
}

/** A sidecar applies if it has the scan's suffix and no entity that the scan lacks. Entities have a fixed order, so
 * trying each such name saves listing a root of thousands of subjects for each scan. */
std::vector<Path>
FindApplicable(const Path & folder, const std::vector<std::string> & parts)
{
  std::map<std::size_t, Path> bySpecificity;
  for (std::size_t subset = 0; subset < std::size_t{ 1 } << (parts.size() - 1); ++subset)
  {
    const std::bitset<MostBidsEntities> chosen(subset);
    std::string                         name;
    for (std::size_t entity = 0; entity + 1 < parts.size(); ++entity)
    {
      name += chosen[entity] ? parts[entity] + '_' : "";
    }
    const Path file = folder / (name + parts.back() + ".json");
    if (IsListed(file) && !bySpecificity.emplace(chosen.count(), file).second)
    {
      Fail("both ",
           file.string(),
           " and ",
           bySpecificity[chosen.count()].filename().string(),
           " apply to the scan, and neither overrides the other; merge them");
    }
  }
  std::vector<Path> files;
  std::ranges::transform(bySpecificity, std::back_inserter(files), [](const auto & entry) { return entry.second; });
  return files;
}

nlohmann::json
ReadJsonObject(const Path & file)
{
  const std::string text = ReadTableText(file);
  if (!IsUtf8Text(text))
  {
    Fail("the text is not UTF-8; save it as UTF-8");
  }
  nlohmann::json json;
  try
  {
    json = nlohmann::json::parse(text);
  }
  catch (const nlohmann::json::parse_error & error)
  {
    const std::string before = text.substr(0, error.byte > 0 ? error.byte - 1 : 0);
    Fail("this is not valid JSON; correct line ", 1 + std::count(before.begin(), before.end(), '\n'));
  }
  if (!json.is_object())
  {
    Fail("this is not a JSON object with named fields; correct it");
  }
  return json;
}

/** It is empty if the value is missing. */
std::string
SpellJsonValue(const nlohmann::json & value)
{
  if (value.is_structured())
  {
    return "[...]";
  }
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  text.erase(text.find_last_not_of(' ') + 1);
  text.erase(0, text.find_first_not_of(' '));
  return value.is_null() || itksys::SystemTools::LowerCase(text) == "n/a" ? "" : text;
}
} // namespace

Path
NameSidecar(const Path & scan)
{
  return Path(EndsWithAny(scan, { ".gz" }) ? scan.parent_path() / scan.stem() : scan).replace_extension(".json");
}

BidsPlace
LocateInBids(const Path & scan)
{
  BidsPlace place;
  for (const std::string & part : SplitBidsName(scan))
  {
    place.subject = part.starts_with("sub-") ? part : place.subject;
    place.session = part.starts_with("ses-") ? part : place.session;
  }
  for (Path folder = scan.parent_path(); !place.subject.empty() && folder.has_relative_path();
       folder = folder.parent_path())
  {
    if (folder.filename() == place.subject)
    {
      place.root = folder.parent_path();
      break;
    }
  }
  return place;
}

std::vector<Path>
FindSidecars(const Path & scan)
{
  const Path                     root = LocateInBids(scan).root;
  const std::vector<std::string> parts = SplitBidsName(scan);
  if (root.empty() || parts.size() > MostBidsEntities)
  {
    return IsListed(NameSidecar(scan)) ? std::vector{ NameSidecar(scan) } : std::vector<Path>();
  }
  std::vector<Path> files = FindApplicable(root, parts);
  Path              folder = root;
  for (const Path & step : scan.parent_path().lexically_relative(root))
  {
    const std::vector<Path> more = FindApplicable(folder /= step, parts);
    files.insert(files.end(), more.begin(), more.end());
  }
  return files;
}

Sidecar::Sidecar(const std::vector<Path> & files)
{
  for (const Path & file : files)
  {
    m_LastFile = file.filename().string();
    const auto add = [&](const std::string & name, const nlohmann::json & value) {
      Field & field = m_Fields[name] = { m_LastFile, {}, value.is_array() };
      for (const nlohmann::json & each : value)
      {
        field.values.push_back(SpellJsonValue(each));
      }
    };
    const nlohmann::json fields = Concerning(file.string(), [&] { return ReadJsonObject(file); });
    for (const auto & outer : fields.items())
    {
      if (!outer.value().is_object())
      {
        add(outer.key(), outer.value());
        continue;
      }
      for (const auto & inner : outer.value().items())
      {
        add(outer.key() + '/' + inner.key(), inner.value());
      }
    }
  }
}

bool
Sidecar::Has(const std::string & field) const
{
  return !GetText(field).empty();
}

std::string
Sidecar::Name(const std::string & field) const
{
  return field + " in " + (m_Fields.contains(field) ? m_Fields.at(field).file : m_LastFile);
}

std::string
Sidecar::GetText(const std::string & field) const
{
  return m_Fields.contains(field) ? JoinTexts(m_Fields.at(field).values, ", ") : "";
}

double
Sidecar::ToNumber(const std::string & field, const std::string & value) const
{
  const double number = ParseNumber<double>(value.substr(value[0] == '+' ? 1 : 0)).value_or(NAN);
  if (!std::isfinite(number))
  {
    Fail(Name(field),
         " has \"",
         value.empty() ? "n/a" : value,
         "\" where one number should be; write it with a decimal point and no unit");
  }
  return number;
}

Reading
Sidecar::GetNumber(const std::string & field) const
{
  return { Name(field), Has(field) ? std::optional(ToNumber(field, GetText(field))) : std::nullopt };
}

std::vector<double>
Sidecar::GetFrameNumbers(const std::string & field, std::size_t frames) const
{
  std::vector<double> numbers(frames);
  if (!Has(field) || !m_Fields.at(field).isList)
  {
    std::ranges::fill(numbers, GetNumber(field).Require());
    return numbers;
  }
  const std::vector<std::string> & values = m_Fields.at(field).values;
  if (values.size() != frames)
  {
    Fail(Name(field), " lists ", values.size(), " frames, but the image has ", frames, "; correct it");
  }
  std::ranges::transform(values, numbers.begin(), [&](const std::string & value) { return ToNumber(field, value); });
  return numbers;
}
} // namespace itk::lot
