#include "cohort/Copies.h"

#include "base/Error.h"

#include <algorithm>
#include <set>
#include <string_view>

namespace itk::lot
{
namespace
{
/** The place is rounded, since formats keep it to different precision. */
std::string
DescribeContent(const Raster & image)
{
  std::string text = Text(Fingerprint(image.values));
  for (const double coordinate : image.grid.origin)
  {
    text += Text(' ', std::lround(10 * coordinate / image.grid.spacing[0]));
  }
  return text + ';';
}
} // namespace

std::size_t
Fingerprint(const std::vector<float> & values)
{
  return std::hash<std::string_view>()(
    { reinterpret_cast<const char *>(values.data()), values.size() * sizeof(float) });
}

Grouping
FindCopies(const Cohort & cohort, const ReadOptions & options, const Execution & execution)
{
  std::vector<std::size_t> fingerprints(cohort.size());
  execution.ForEachItem(cohort.size(), [&](std::size_t row, const Execution &) {
    const Scan & scan = cohort[row];
    Concerning(scan.Where(), [&] {
      const std::string both =
        Text(DescribeContent(scan.image->Load(options)),
             scan.mask ? Concerning("its mask", [&] { return DescribeContent(scan.mask->Load({})); }) : "");
      fingerprints[row] = std::hash<std::string>()(both);
    });
  });
  return GroupByKey(fingerprints);
}

Rows
FindConflicts(const Cohort & cohort, const Grouping & copies, const Grouping & classes, Notes & notes)
{
  Rows                     conflicts;
  std::vector<std::string> names;
  for (const Rows & rows : copies.Split())
  {
    const Rows labels = Select(classes.ofRow, rows);
    if (std::set(labels.begin(), labels.end()).size() > 1)
    {
      conflicts.insert(conflicts.end(), rows.begin(), rows.end());
      std::ranges::transform(rows, std::back_inserter(names), [&](std::size_t row) { return cohort[row].Where(); });
    }
  }
  if (!names.empty())
  {
    notes.push_back(
      Text("These scans are copies with different labels, so they are left out of training: ", ListNames(names), '.'));
  }
  std::ranges::sort(conflicts);
  return conflicts;
}

Cohort
OmitRows(const Cohort & cohort, const Rows & rows)
{
  const Rows all = AllRows(cohort.size());
  Rows       kept;
  std::ranges::set_difference(all, rows, std::back_inserter(kept));
  return Select(cohort, kept);
}

Grouping
JoinCopies(const Grouping & subjects, const Grouping & copies)
{
  Rows joined = subjects.ofRow;
  for (const Rows & rows : copies.Split())
  {
    for (const std::size_t row : rows)
    {
      if (const std::size_t other = joined[row]; other != joined[rows[0]])
      {
        std::ranges::replace(joined, other, std::size_t{ joined[rows[0]] });
      }
    }
  }
  return GroupByKey(joined);
}
} // namespace itk::lot
