#include "cohort/CohortGroups.h"

#include "base/Error.h"
#include "cohort/Labels.h"

#include <algorithm>

namespace itk::lot
{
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

Classes
GroupByText(const std::vector<std::string> & texts, Notes & notes)
{
  std::map<std::string, std::map<std::string, std::size_t>> spellings;
  for (const std::string & text : texts)
  {
    ++spellings[LabelKey(text)][text];
  }
  std::map<std::string, std::string> commonest;
  Classes                            classes;
  for (const auto & [key, counts] : spellings)
  {
    commonest[key] = std::ranges::max_element(counts, [](const auto & first, const auto & second) {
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
                             "\", from which it differs only in how it is written."));
      }
    }
  }
  std::ranges::sort(classes.labels);
  classes.count = classes.labels.size();
  for (const std::string & text : texts)
  {
    classes.ofRow.push_back(std::ranges::lower_bound(classes.labels, commonest[LabelKey(text)]) -
                            classes.labels.begin());
  }
  return classes;
}

Classes
FindClasses(const Cohort & cohort, Notes & notes)
{
  std::vector<std::string> labels(cohort.size());
  std::ranges::transform(cohort, labels.begin(), [](const Scan & scan) { return scan.label; });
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
      numbers.emplace(subject.empty() ? Text("row ", listings[row]) : SubjectKey(subject), numbers.size())
        .first->second);
    if (listings[row] != row)
    {
      repeated.push_back(cohort[row].Where());
    }
  }
  subjects.count = numbers.size();
  if (std::ranges::all_of(cohort, [](const Scan & scan) { return scan.subject.empty(); }))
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
