#include "io/output/InputParts.h"

#include "io/dicom/Dicom.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <fstream>
#include <regex>

namespace itk::lot
{
namespace fs = std::filesystem;
using itksys::SystemTools;

namespace
{
bool
IsSameFile(const Path & first, const Path & second)
{
  std::error_code missing;
  return fs::equivalent(first, second, missing);
}

/** Letter case is ignored, since readers try both cases, and so do some file systems. */
bool
IsNamedBy(const Path & file, const Path & name)
{
  return IsSameFile(file, name) ||
         (SystemTools::LowerCase(file.filename().string()) == SystemTools::LowerCase(name.filename().string()) &&
          IsSameFile(fs::absolute(file).parent_path(), fs::absolute(name).parent_path()));
}

/** SPM keeps a pair's orientation in a third file, which ends in .mat. */
std::vector<Path>
ListPairFiles(const Path & stem)
{
  std::vector<Path> files;
  for (const std::string ending : { ".hdr", ".img", ".hdr.gz", ".img.gz", ".mat" })
  {
    files.insert(files.end(), { Path(stem) += ending, Path(stem) += SystemTools::UpperCase(ending) });
  }
  return files;
}

/** The line is cut to a path's greatest length, since a regular expression needs stack for each letter. */
bool
ReadLine(std::istream & file, std::string & line)
{
  constexpr std::size_t longest = 4096;
  const bool            isRead = static_cast<bool>(std::getline(file, line));
  line.resize(std::min(line.size(), longest));
  line.erase(line.find_last_not_of(" \t\r") + 1);
  return isRead;
}

/** The header's entry for its data, or the names that follow it if it starts a list. */
std::vector<std::string>
ReadDataNames(const Path & header)
{
  static const std::regex entry(R"(\s*(?:ElementDataFile|data ?file)\s*(?:=|:(?!=))\s*)", std::regex::icase);
  static const std::regex startOfList(R"(LIST(\s+\d+D?)?)");
  std::ifstream           file(header, std::ios::binary);
  std::string             line;
  std::smatch             match;
  const bool              isNrrd = ReadLine(file, line) && line.starts_with("NRRD");
  file.seekg(0);
  while (ReadLine(file, line) && !std::regex_search(line, match, entry, std::regex_constants::match_continuous))
  {
    // The voxels follow an empty line.
    if (isNrrd && line.empty())
    {
      return {};
    }
  }
  const std::string value = file ? match.suffix().str() : "";
  if (value.empty() || SystemTools::UpperCase(value) == "LOCAL")
  {
    return {};
  }
  if (!std::regex_match(value, startOfList))
  {
    return { value };
  }
  std::vector<std::string> names;
  while (ReadLine(file, line))
  {
    names.push_back(line);
  }
  return names;
}

/** A name such as "slice%03d.raw 1 40 1" stands for numbered files. This gives the one with each number that the file's
 * own path has, whatever the range. */
std::vector<std::string>
FillInNumbers(const std::string & pattern, const Path & file)
{
  static const std::regex conversion(R"(%\d*\.?\d*[diu](\S*))");
  static const std::regex digits(R"(\d+)");
  std::smatch             match;
  if (!std::regex_search(pattern, match, conversion))
  {
    return {};
  }
  std::vector<std::string> names;
  const std::string        path = fs::absolute(file).string() + ' ' + fs::weakly_canonical(file).string();
  for (std::sregex_iterator run(path.begin(), path.end(), digits); run != std::sregex_iterator(); ++run)
  {
    // The pattern may have digits of its own before the number.
    for (std::string number = run->str(); !number.empty(); number.erase(0, 1))
    {
      names.push_back(match.prefix().str() + number + match[1].str());
    }
  }
  return names;
}

/** The data files that the header names, at least those that could be this file. */
std::vector<Path>
ListDataFiles(const Path & header, const Path & file)
{
  std::vector<Path> files;
  for (const std::string & name : ReadDataNames(header))
  {
    // MetaImage's reader looks for a compressed file if the plain one is missing.
    std::vector<std::string> names = FillInNumbers(name, file);
    names.insert(names.end(), { name, name + ".gz", name + ".Z" });
    for (const std::string & each : names)
    {
      files.push_back(header.parent_path() / each);
    }
  }
  return files;
}

std::vector<Path>
ListCandidates(const Path & input, const Path & file)
{
  if (fs::is_directory(input) && IsDicomFile(file))
  {
    return { fs::recursive_directory_iterator(input, fs::directory_options::skip_permission_denied), {} };
  }
  const auto        endingOf = [](const Path & path) { return SystemTools::LowerCase(path.extension().string()); };
  Path              plain = endingOf(input) == ".gz" ? Path(input).replace_extension() : input;
  const std::string ending = endingOf(plain);
  if (ending == ".hdr" || ending == ".img")
  {
    return ListPairFiles(plain.replace_extension());
  }
  // Even the endings that are meant for single files may name separate data.
  const bool isTextHeader = ending == ".mhd" || ending == ".mha" || ending == ".nhdr" || ending == ".nrrd";
  return isTextHeader && fs::is_regular_file(input) ? ListDataFiles(input, file) : std::vector<Path>();
}
} // namespace

bool
IsPartOfInput(const Path & file, const Path & input)
{
  // An input that cannot be reached is for its reader to report.
  if (std::error_code unreachable; !fs::exists(input, unreachable))
  {
    return false;
  }
  const std::vector<Path> parts = ListCandidates(input, file);
  return std::ranges::any_of(parts, [&](const Path & part) {
    return IsNamedBy(file, part) || (fs::is_symlink(file) && IsNamedBy(fs::weakly_canonical(file), part));
  });
}
} // namespace itk::lot
