#include "io/pet/BodyWeight.h"

#include "base/Error.h"
#include "io/tables/Table.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cctype>
#include <set>

namespace itk::lot
{
namespace
{
constexpr const char * ParticipantColumn = "participant_id";
constexpr const char * SessionColumn = "session_id";

std::string
KeepLettersAndDigits(std::string text)
{
  std::erase_if(text, [](unsigned char each) { return std::isalnum(each) == 0; });
  return itksys::SystemTools::LowerCase(text);
}

std::optional<double>
ParseMassUnit(const std::string & unit)
{
  constexpr double                           pound = 0.45359237;
  static const std::map<std::string, double> units{
    { "", 1 },         { "kg", 1 },     { "kilogram", 1 }, { "kilograms", 1 }, { "g", 1e-3 },       { "gram", 1e-3 },
    { "grams", 1e-3 }, { "lb", pound }, { "lbs", pound },  { "pound", pound }, { "pounds", pound },
  };
  const auto found = units.find(KeepLettersAndDigits(unit));
  return found == units.end() ? std::nullopt : std::optional(found->second);
}

double
ReadKilogramsInUnit(const Sidecar & sidecar, const std::string & field)
{
  const auto kilograms = ParseMassUnit(sidecar.GetText(field));
  if (!kilograms)
  {
    Fail(sidecar.Name(field), " is \"", sidecar.GetText(field), "\"; give the body weight in kg, g or lb");
  }
  return *kilograms;
}

/** Gives the unit with which a header such as "Body weight (kg)" ends, which may be empty, or nothing if the header
 * is not that of a body weight. */
std::optional<std::string>
FindUnitInHeader(const std::string & header)
{
  const std::string simple = KeepLettersAndDigits(header);
  for (const std::string start : { "weight", "bodyweight", "patientweight" })
  {
    if (simple.starts_with(start) && ParseMassUnit(simple.substr(start.size())))
    {
      return simple.substr(start.size());
    }
  }
  return std::nullopt;
}

/** A table's JSON file describes its columns, and the root's sessions.json those of every subject. */
Sidecar
ReadColumnDescriptions(const Path & table, const std::string & key, const BidsPlace & place)
{
  std::vector<Path> files;
  for (const Path & file : { key == SessionColumn ? place.root / "sessions.json" : Path(), NameSidecar(table) })
  {
    if (std::filesystem::exists(file))
    {
      files.push_back(file);
    }
  }
  return Sidecar(files);
}

/** Gives the different cells that the scan's rows have in the column. People often leave the prefix off a label. */
std::set<std::string>
ListOwnCells(const Table & table, const std::string & header, const BidsPlace & place)
{
  std::set<std::string> cells;
  for (const Table::Row & row : table.rows)
  {
    const auto matches = [&](const std::string & column, const std::string & prefix, const std::string & label) {
      return !table.Has(column) || label.empty() || row.Get(column) == label || prefix + row.Get(column) == label;
    };
    if (!matches(ParticipantColumn, "sub-", place.subject) || !matches(SessionColumn, "ses-", place.session))
    {
      continue;
    }
    if (!row.problem.empty())
    {
      Fail("row ", row.line, ": ", row.problem);
    }
    cells.insert(row.GetNumber(header));
  }
  cells.erase("");
  return cells;
}

Reading
ReadTabledWeight(const Path & file, const std::string & key, const BidsPlace & place)
{
  if (!std::filesystem::exists(file))
  {
    return {};
  }
  const Table table = Concerning(file.string(), [&] { return ParseTable(ReadTableText(file), key); });
  for (const std::string & header : table.headers)
  {
    const auto unit = FindUnitInHeader(header);
    if (!unit)
    {
      continue;
    }
    const std::string name = Text("the column ", header, " of ", file.filename().string());
    const auto        cells = Concerning(file.string(), [&] { return ListOwnCells(table, header, place); });
    if (cells.empty())
    {
      continue;
    }
    const auto number = ParseNumber<double>(*cells.begin());
    if (cells.size() > 1 || !number)
    {
      Fail(name,
           " has \"",
           JoinTexts({ cells.begin(), cells.end() }, "\" and \""),
           "\" for ",
           place.subject,
           "; give one number as the body weight");
    }
    const double kilograms = unit->empty()
                               ? ReadKilogramsInUnit(ReadColumnDescriptions(file, key, place), header + "/Units")
                               : ParseMassUnit(*unit).value_or(1);
    return { name, *number * kilograms };
  }
  return {};
}
} // namespace

Reading
FindBodyWeight(const Path & scan, const Sidecar & sidecar)
{
  for (const std::string field : { "BodyWeight", "PatientWeight" })
  {
    if (const Reading weight = sidecar.GetNumber(field); weight.value)
    {
      return { weight.name, *weight.value * ReadKilogramsInUnit(sidecar, field + "Units") };
    }
  }
  if (const BidsPlace place = LocateInBids(scan); !place.root.empty())
  {
    for (const auto & [file, key] :
         { std::pair(place.root / place.subject / (place.subject + "_sessions.tsv"), SessionColumn),
           std::pair(place.root / "sessions.tsv", SessionColumn),
           std::pair(place.root / "participants.tsv", ParticipantColumn) })
    {
      if (Reading weight = ReadTabledWeight(file, key, place); weight.value)
      {
        return weight;
      }
    }
  }
  Fail("the body weight is missing; add it in kg as ",
       sidecar.Name("BodyWeight"),
       ", or in a weight column of the dataset's participants.tsv or the subject's sessions.tsv");
}
} // namespace itk::lot
