#include "itkTransport/Output.h"

#include "base/Error.h"
#include "io/output/Stage.h"

#include "itksys/SystemTools.hxx"

#include <iomanip>
#include <regex>

namespace itk::lot
{
namespace
{
/** Names that differ only in letter case are one file on many file systems. */
Path
ResolveInLowerCase(const Path & path)
{
  return itksys::SystemTools::LowerCase(Resolve(path).string());
}
} // namespace

bool
LiesWithin(const Path & path, const Path & folder)
{
  return IsWithin(Resolve(path), Resolve(folder));
}

std::string
Numbered(std::size_t number, std::size_t count)
{
  constexpr std::size_t fewestDigits = 4;
  const auto            width = static_cast<int>(std::max(fewestDigits, std::to_string(count).size()));
  return Text(std::setfill('0'), std::setw(width), number);
}

void
OutputPlan::AddFile(const Path & path)
{
  CheckOutputFile(path, m_Inputs);
  Add({ path, false, {} });
}

void
OutputPlan::AddFolder(const Path & path, const std::string & ownNames)
{
  CheckOutputFolder(path);
  Add({ path, true, ownNames });
}

void
OutputPlan::AddCache(const Path & path)
{
  Add({ path, true, {} });
}

bool
OutputPlan::LeavesNoRoomFor(const Output & outer, const Output & inner)
{
  const Path outerPath = ResolveInLowerCase(outer.path);
  const Path innerPath = ResolveInLowerCase(inner.path);
  if (!IsWithin(innerPath, outerPath))
  {
    return false;
  }
  const std::string name = innerPath.lexically_relative(outerPath).begin()->string();
  return !outer.isFolder || std::regex_match(name, std::regex(outer.ownNames));
}

void
OutputPlan::Add(const Output & output)
{
  for (const Output & other : m_Outputs)
  {
    if (LeavesNoRoomFor(other, output) || LeavesNoRoomFor(output, other))
    {
      Fail(output.path.string(),
           ": this output and ",
           other.path.string(),
           " would overwrite each other; choose another name for one");
    }
  }
  m_Outputs.push_back(output);
}
} // namespace itk::lot
