#include "io/TransformFile.h"

#include "base/Error.h"
#include "io/tables/Table.h"

#include <algorithm>
#include <cmath>
#include <regex>

namespace itk::lot
{
namespace
{
constexpr const char * TransformSignature = "#Insight Transform File";
/** ITK takes this entry for a comment. */
constexpr const char * OnlyGridKey = "#CommonGrid";
constexpr std::size_t  GridNumbers = 18;

using TransformEntries = std::multimap<std::string, std::string>;

std::string
FormatEntry(std::string line, const std::vector<double> & numbers)
{
  line += ':';
  for (const double number : numbers)
  {
    line += ' ' + FormatNumber(number);
  }
  return line + '\n';
}

std::vector<double>
ListGridNumbers(const Grid & grid)
{
  std::vector<double> numbers;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    numbers.insert(numbers.end(), { ToPoint(grid.size)[axis], grid.spacing[axis], grid.origin[axis] });
    numbers.insert(numbers.end(), grid.direction[axis].begin(), grid.direction[axis].end());
  }
  return numbers;
}

Grid
ToListedGrid(unsigned int dimension, const std::vector<double> & numbers)
{
  Grid grid{ dimension };
  auto next = numbers.begin();
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    grid.size[axis] = static_cast<std::size_t>(std::clamp<double>(*next++, 0, std::numeric_limits<int>::max()));
    grid.spacing[axis] = *next++;
    grid.origin[axis] = *next++;
    grid.direction[axis] = { *next++, *next++, *next++ };
  }
  CheckGrid(grid);
  return grid;
}

TransformEntries
ReadTransformEntries(const Path & path)
{
  constexpr std::size_t mostBytes = 4096;
  const std::string     text = ReadTableText(path);
  if (text.size() > mostBytes || !text.starts_with(TransformSignature))
  {
    Fail("this is not an affine transform in ITK's text format; give a file that prepare wrote");
  }
  TransformEntries   entries;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
  {
    if (const std::size_t colon = line.find(':'); colon != std::string::npos)
    {
      entries.emplace(line.substr(0, colon), line.substr(colon + 1));
    }
  }
  return entries;
}

std::vector<double>
ParseEntry(const TransformEntries & entries, const std::string & key, std::size_t count)
{
  std::istringstream  words(entries.count(key) == 1 ? entries.find(key)->second : "");
  std::vector<double> numbers;
  for (std::string word; words >> word;)
  {
    numbers.push_back(ParseNumber<double>(word).value_or(NAN));
  }
  if (numbers.size() != count || !std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); }))
  {
    Fail("its ", key, " must be ", count, " numbers; is the file cut short?");
  }
  return numbers;
}
} // namespace

void
WriteTransform(const ScanTransform & transform, const Path & path)
{
  const unsigned int  dimension = transform.dimension;
  std::vector<double> parameters;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    std::copy_n(transform.toScan.linear[row].begin(), dimension, std::back_inserter(parameters));
  }
  std::copy_n(transform.toScan.offset.begin(), dimension, std::back_inserter(parameters));
  WriteText(path,
            Text(TransformSignature,
                 " V1.0\n#Transform 0\n",
                 Text("Transform: AffineTransform_double_", dimension, '_', dimension, '\n'),
                 FormatEntry("Parameters", parameters),
                 FormatEntry("FixedParameters", std::vector<double>(dimension)),
                 transform.onlyGrid ? FormatEntry(OnlyGridKey, ListGridNumbers(*transform.onlyGrid)) : ""));
}

ScanTransform
ReadTransform(const Path & path)
{
  return Concerning(path.string(), [&] {
    const TransformEntries entries = ReadTransformEntries(path);
    const std::regex       affine(R"(\s*(?:AffineTransform|MatrixOffsetTransformBase)_(?:double|float)_([23])_\1\s*)");
    std::smatch            kind;
    if (entries.count("Transform") != 1 || !std::regex_match(entries.find("Transform")->second, kind, affine))
    {
      Fail("it does not hold one affine transform; give a file that prepare wrote");
    }
    const std::size_t         dimension = kind.str(1) == "2" ? 2 : 3;
    const std::vector<double> parameters = ParseEntry(entries, "Parameters", dimension * (dimension + 1));
    const std::vector<double> centre = ParseEntry(entries, "FixedParameters", dimension);
    ScanTransform             transform{ static_cast<unsigned int>(dimension), {} };
    for (std::size_t row = 0; row < dimension; ++row)
    {
      transform.toScan.offset[row] = parameters[dimension * dimension + row] + centre[row];
      for (std::size_t column = 0; column < dimension; ++column)
      {
        transform.toScan.linear[row][column] = parameters[row * dimension + column];
        transform.toScan.offset[row] -= parameters[row * dimension + column] * centre[column];
      }
    }
    if (!(VoxelVolume(Move({}, transform.toScan)) > 0))
    {
      Fail("the transform flattens space, so it cannot be undone");
    }
    if (entries.contains(OnlyGridKey))
    {
      transform.onlyGrid = ToListedGrid(transform.dimension, ParseEntry(entries, OnlyGridKey, GridNumbers));
    }
    return transform;
  });
}
} // namespace itk::lot
