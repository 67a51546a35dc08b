#include "io/tables/BidsTable.h"

#include "base/Error.h"
#include "cohort/Labels.h"
#include "cohort/Spelling.h"
#include "io/tables/BidsScans.h"
#include "io/tables/CsvWriter.h"
#include "io/tables/Table.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
constexpr const char * ParticipantColumn = "participant_id";
constexpr const char * SessionColumn = "session_id";

/** It is the same for sub-01, 01 and the 1 that a spreadsheet makes of that. */
std::string
BidsIdKey(const std::string & identifier, const std::string & prefix)
{
  const std::string text = Canonical(identifier);
  return SubjectKey(text.starts_with(prefix) ? text.substr(prefix.size()) : text);
}

/** A table's rows, by whichever of the subject and the session it has a column for. */
class BidsIndex
{
public:
  explicit BidsIndex(const Table & table)
    : m_HasSubjects(table.Has(ParticipantColumn))
    , m_HasSessions(table.Has(SessionColumn))
  {
    for (const Table::Row & row : table.rows)
    {
      if (!row.problem.empty())
      {
        Fail("row ", row.line, ": ", row.problem);
      }
      const Key          key = MakeKey(row.Get(ParticipantColumn), row.Get(SessionColumn));
      const Table::Row & first = *m_Rows.emplace(key, &row).first->second;
      if (key != Key() && first.cells != row.cells)
      {
        Fail("rows ",
             first.line,
             " and ",
             row.line,
             " are for the same ",
             m_HasSessions ? "session" : "participant",
             ", but differ; keep one");
      }
    }
  }

  /** Returns null if the scan has none. */
  const Table::Row *
  Find(const BidsScan & scan) const
  {
    const Key  key = MakeKey(scan.Spell("sub"), scan.Spell("ses"));
    const auto found = m_Rows.find(key);
    return found == m_Rows.end() || key == Key() ? nullptr : found->second;
  }

private:
  using Key = std::pair<std::string, std::string>;

  Key
  MakeKey(const std::string & subject, const std::string & session) const
  {
    return { m_HasSubjects ? BidsIdKey(subject, "sub-") : "", m_HasSessions ? BidsIdKey(session, "ses-") : "" };
  }

  bool                              m_HasSubjects;
  bool                              m_HasSessions;
  std::map<Key, const Table::Row *> m_Rows;
};

class BidsColumns
{
public:
  explicit BidsColumns(const std::vector<BidsScan> & scans)
    : m_Scans(scans)
  {
    for (std::size_t row = 0; row < scans.size(); ++row)
    {
      const BidsScan & scan = scans[row];
      Set(row, "path", scan.path.generic_string());
      Set(row, "subject", scan.Spell("sub"));
      Set(row, "session", scan.Spell("ses"));
      if (!scan.tracer.empty())
      {
        Set(row, "tracer", scan.tracer);
      }
      for (const char * key : { "task", "rec", "run" })
      {
        if (scan.entities.contains(key))
        {
          Set(row, key, scan.entities.at(key));
        }
      }
    }
    m_OwnHeaders.insert(m_Headers.begin(), m_Headers.end());
  }

  /** Adds the table's columns, if there is such a file, to the subject's scans or else to all. */
  void
  Join(const Path & path, const std::string & idColumn, const std::string & subject)
  {
    if (!std::filesystem::exists(std::filesystem::symlink_status(path)))
    {
      return;
    }
    Concerning(path.filename().string(), [&] {
      const Table     table = ParseTable(ReadTableText(path), idColumn);
      const BidsIndex index(table);
      for (std::size_t row = 0; row < m_Scans.size(); ++row)
      {
        if (subject.empty() || m_Scans[row].Spell("sub") == subject)
        {
          JoinRow(row, table, index.Find(m_Scans[row]), path);
        }
      }
    });
  }

  std::string
  Format(Notes & notes) const
  {
    if (!m_Unlisted.empty())
    {
      notes.push_back(Text(
        "These have no row, so their values are missing: ", ListNames({ m_Unlisted.begin(), m_Unlisted.end() }), '.'));
    }
    CsvWriter table(m_Headers);
    for (std::size_t row = 0; row < m_Scans.size(); ++row)
    {
      for (const std::string & header : m_Headers)
      {
        table.AddTextOrNumber(m_Cells.at(Canonical(header))[row]);
      }
      table.EndRow();
    }
    return table.GetText();
  }

private:
  void
  Set(std::size_t row, const std::string & header, const std::string & cell)
  {
    const auto [column, isNew] = m_Cells.try_emplace(Canonical(header), m_Scans.size());
    if (isNew)
    {
      m_Headers.push_back(header);
    }
    column->second[row] = cell;
  }

  /** A later table replaces an earlier one's cells even with missing values, since an age may be of another session. */
  void
  JoinRow(std::size_t row, const Table & table, const Table::Row * found, const Path & path)
  {
    if (found == nullptr)
    {
      const std::string session = table.Has(SessionColumn) ? m_Scans[row].Spell("ses") : "";
      m_Unlisted.insert(
        Text(m_Scans[row].Spell("sub"), session.empty() ? "" : "_", session, " in ", path.filename().string()));
    }
    for (const std::string & header : table.headers)
    {
      if (const std::string key = Canonical(header); !key.empty())
      {
        Set(row,
            m_OwnHeaders.contains(key) ? "source_" + header : header,
            found != nullptr ? found->GetNumber(header) : "");
      }
    }
  }

  const std::vector<BidsScan> &                   m_Scans;
  std::vector<std::string>                        m_Headers;
  std::set<std::string>                           m_OwnHeaders;
  std::map<std::string, std::vector<std::string>> m_Cells;
  std::set<std::string>                           m_Unlisted;
};
} // namespace

std::string
TabulateBids(const Path & root, const TableOptions & options, Notes & notes)
{
  const std::vector<BidsScan> scans = ChooseBidsScans(root, options, notes);
  BidsColumns                 columns(scans);
  columns.Join(root / "participants.tsv", ParticipantColumn, "");
  columns.Join(root / "sessions.tsv", SessionColumn, "");
  std::set<std::string> subjects;
  for (const BidsScan & scan : scans)
  {
    if (const std::string subject = scan.Spell("sub"); subjects.insert(subject).second)
    {
      columns.Join(root / subject / (subject + "_sessions.tsv"), SessionColumn, subject);
    }
  }
  return columns.Format(notes);
}
} // namespace itk::lot
