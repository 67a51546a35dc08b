#include "model/CohortChecks.h"

#include "transport/Error.h"
#include "transport/Geometry.h"

namespace itk::lot
{
namespace
{
/** For each row, the first that has the same file. */
Rows
FindFirstListings(const Cohort & cohort)
{
  std::map<std::string, std::size_t> first;
  Rows                               listings = AllRows(cohort.size());
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    if (const std::string identity = cohort[row].image->GetIdentity(); !identity.empty())
    {
      listings[row] =
        first.emplace(identity + '\n' + (cohort[row].mask ? cohort[row].mask->GetIdentity() : ""), row).first->second;
    }
  }
  return listings;
}

Grid
CheckHeaders(const Scan & scan, const ReadOptions & options)
{
  if (!scan.problem.empty())
  {
    Fail(scan.problem);
  }
  const Grid grid = scan.image->GetGrid(options);
  CheckGrid(grid);
  if (scan.mask && Concerning("its mask", [&] { return scan.mask->GetGrid({}).dimension; }) != grid.dimension)
  {
    Fail("the image is ", grid.dimension, "D, but its mask is not");
  }
  return grid;
}

void
ThrowIfAny(const Cohort & cohort, const std::multimap<std::size_t, std::string> & problems)
{
  constexpr std::size_t mostListed = 50;
  std::string           list;
  std::size_t           listed = 0;
  for (const auto & [row, problem] : problems)
  {
    list += ++listed > mostListed ? "" : Text(problems.size() > 1 ? "\n  " : "", cohort[row].Where(), ": ", problem);
  }
  if (!problems.empty())
  {
    Fail(problems.size() > 1 ? Text("the cohort has ", problems.size(), " problems:") : "",
         list,
         listed > mostListed ? "\n  and more" : "");
  }
}
} // namespace

std::vector<Grid>
CheckCohort(const Cohort & cohort, const ReadOptions & options, bool usesLabels)
{
  if (cohort.empty() || cohort.size() > MostScans)
  {
    Fail("the cohort has ", cohort.size(), " images, but it must have from 1 to ", MostScans);
  }
  std::multimap<std::size_t, std::string> problems;
  std::vector<Grid>                       grids(cohort.size(), Grid{ 0 });
  std::array<std::size_t, 4>              withDimension{};
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    try
    {
      grids[row] = CheckHeaders(cohort[row], options);
      ++withDimension.at(grids[row].dimension);
    }
    catch (const std::exception & error)
    {
      problems.emplace(row, Explain(error));
    }
  }

  const unsigned int dimension = withDimension[3] > withDimension[2] ? 3 : 2;
  const bool         hasLabels =
    usesLabels && std::any_of(cohort.begin(), cohort.end(), [](const Scan & scan) { return !scan.label.empty(); });
  const bool hasWidths = std::any_of(cohort.begin(), cohort.end(), [](const Scan & scan) { return scan.fwhm > 0; });
  const Rows listings = FindFirstListings(cohort);
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    const Scan & scan = cohort[row];
    if (grids[row].dimension != 0 && grids[row].dimension != dimension)
    {
      problems.emplace(row, Text("the image is ", grids[row].dimension, "D, but the others are ", dimension, "D"));
    }
    if (hasLabels && scan.label.empty())
    {
      problems.emplace(row, "it has no label, though others have; label it or leave it out");
    }
    else if (hasLabels && Canonical(scan.label) != Canonical(cohort[listings[row]].label))
    {
      problems.emplace(row, Text("it is listed twice, with different labels; see ", cohort[listings[row]].Where()));
    }
    if (hasWidths && scan.fwhm == 0 && scan.problem.empty())
    {
      problems.emplace(row, "it has no fwhm, though others have");
    }
  }
  ThrowIfAny(cohort, problems);
  return grids;
}

Classes
GroupByText(const std::vector<std::string> & texts, Notes & notes)
{
  std::map<std::string, std::map<std::string, std::size_t>> spellings;
  for (const std::string & text : texts)
  {
    ++spellings[Canonical(text)][text];
  }
  std::map<std::string, std::string> commonest;
  Classes                            classes;
  for (const auto & [key, counts] : spellings)
  {
    commonest[key] = std::max_element(counts.begin(), counts.end(), [](const auto & first, const auto & second) {
                       return first.second < second.second;
                     })->first;
    classes.labels.push_back(commonest[key]);
    for (const auto & spelling : counts)
    {
      if (spelling.first != commonest[key])
      {
        notes.push_back(Text('"',
                             spelling.first,
                             "\" is taken for \"",
                             commonest[key],
                             "\", from which it differs only in case or spacing."));
      }
    }
  }
  std::sort(classes.labels.begin(), classes.labels.end());
  classes.count = classes.labels.size();
  for (const std::string & text : texts)
  {
    classes.ofRow.push_back(std::lower_bound(classes.labels.begin(), classes.labels.end(), commonest[Canonical(text)]) -
                            classes.labels.begin());
  }
  return classes;
}

Classes
FindClasses(const Cohort & cohort, Notes & notes)
{
  std::vector<std::string> labels(cohort.size());
  std::transform(cohort.begin(), cohort.end(), labels.begin(), [](const Scan & scan) { return scan.label; });
  Classes                  classes = GroupByText(labels, notes);
  std::vector<std::string> lonely;
  for (const Rows & rows : classes.Split())
  {
    if (rows.size() == 1)
    {
      lonely.push_back(Text('"', labels[rows[0]], "\" in ", cohort[rows[0]].Where()));
    }
  }
  if (!lonely.empty())
  {
    notes.push_back(Text("These labels have only one scan each, so check their spelling: ", ListNames(lonely), '.'));
  }
  return classes;
}

Grouping
FindSubjects(const Cohort & cohort, Notes & notes)
{
  const Rows                         listings = FindFirstListings(cohort);
  Grouping                           subjects;
  std::map<std::string, std::size_t> numbers;
  std::vector<std::string>           repeated;
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    const std::string & subject = cohort[listings[row]].subject;
    subjects.ofRow.push_back(
      numbers.emplace(subject.empty() ? Text("row ", listings[row]) : Canonical(subject), numbers.size())
        .first->second);
    if (listings[row] != row)
    {
      repeated.push_back(cohort[row].Where());
    }
  }
  subjects.count = numbers.size();
  if (std::all_of(cohort.begin(), cohort.end(), [](const Scan & scan) { return scan.subject.empty(); }))
  {
    notes.emplace_back("There is no subject column, so each scan is taken for a different person.");
  }
  if (!repeated.empty())
  {
    notes.push_back(Text("These scans are listed twice, and count twice, as one subject: ", ListNames(repeated), '.'));
  }
  return subjects;
}
} // namespace itk::lot
