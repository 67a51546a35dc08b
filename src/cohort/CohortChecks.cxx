#include "cohort/CohortChecks.h"

#include "base/Error.h"
#include "cohort/Labels.h"
#include "grid/Geometry.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
ImageHeader
CheckHeaders(const Scan & scan, const ReadOptions & options)
{
  if (!scan.problem.empty())
  {
    Fail(scan.problem);
  }
  ImageHeader  header = scan.image->GetHeader(options);
  const Grid & grid = header.grid;
  CheckGrid(grid);
  if (scan.mask && Concerning("its mask", [&] { return scan.mask->GetHeader({}).grid.dimension; }) != grid.dimension)
  {
    Fail("the image is ", grid.dimension, "D, but its mask is not");
  }
  return header;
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

std::vector<ImageHeader>
CheckCohort(const Cohort & cohort, const ReadOptions & options, bool usesLabels)
{
  if (cohort.empty() || cohort.size() > MostScans)
  {
    Fail("the cohort has ", cohort.size(), " images, but it must have from 1 to ", MostScans);
  }
  std::multimap<std::size_t, std::string> problems;
  std::vector<ImageHeader>                headers(cohort.size(), { Grid{ 0 } });
  std::array<std::size_t, 4>              withDimension{};
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    try
    {
      headers[row] = CheckHeaders(cohort[row], options);
      ++withDimension.at(headers[row].grid.dimension);
    }
    catch (const std::exception & error)
    {
      problems.emplace(row, Explain(error));
    }
  }

  const unsigned int dimension = withDimension[3] > withDimension[2] ? 3 : 2;
  const bool         hasLabels =
    usesLabels && std::ranges::any_of(cohort, [](const Scan & scan) { return !scan.label.empty(); });
  const bool hasWidths = std::ranges::any_of(cohort, [](const Scan & scan) { return scan.fwhm > 0; });
  const Rows listings = FindFirstListings(cohort);
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    const Scan & scan = cohort[row];
    if (headers[row].grid.dimension != 0 && headers[row].grid.dimension != dimension)
    {
      problems.emplace(row,
                       Text("the image is ", headers[row].grid.dimension, "D, but the others are ", dimension, "D"));
    }
    if (hasLabels && scan.label.empty())
    {
      problems.emplace(row, "it has no label, though others have; label it or leave it out");
    }
    else if (hasLabels && LabelKey(scan.label) != LabelKey(cohort[listings[row]].label))
    {
      problems.emplace(row, Text("it is listed twice, with different labels; see ", cohort[listings[row]].Where()));
    }
    if (hasWidths && scan.fwhm == 0 && scan.problem.empty())
    {
      problems.emplace(row, "it has no fwhm, though others have");
    }
  }
  ThrowIfAny(cohort, problems);
  return headers;
}
} // namespace itk::lot
