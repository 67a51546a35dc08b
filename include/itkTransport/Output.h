#ifndef itkTransport_Output_h
#define itkTransport_Output_h

#include "LinearOptimalTransportExport.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace itk::lot
{
using Path = std::filesystem::path;

/** Fails now if the file could not be written later, or is an input or holds part of one. */
LinearOptimalTransport_EXPORT void
CheckOutputFile(const Path & destination, const std::vector<Path> & inputs = {});

/** Fails now if the folder could not be written later. It must be new or hold nothing but a cache, so that two runs
 * never mix their files. */
LinearOptimalTransport_EXPORT void
CheckOutputFolder(const Path & destination);

/** Has `write` fill an empty folder, which then appears whole or not at all. If several processes write one
 * destination, all but one fail. */
LinearOptimalTransport_EXPORT void
WriteFolderWhole(const Path & destination, const std::function<void(const Path &)> & write);

/** Writes a file that appears whole or not at all. */
LinearOptimalTransport_EXPORT void
WriteText(const Path & destination, const std::string & text);

/** Returns whether the path is the folder or lies within it, once links are followed. */
LinearOptimalTransport_EXPORT bool
LiesWithin(const Path & path, const Path & folder);

/** Returns the number with enough leading zeros that `count` files sort in order. */
LinearOptimalTransport_EXPORT std::string
Numbered(std::size_t number, std::size_t count);

/** An OutputPlan checks a run's outputs before any work: each by itself, against the inputs, and against those added
 * before it. */
class LinearOptimalTransport_EXPORT OutputPlan
{
public:
  explicit OutputPlan(std::vector<Path> inputs)
    : m_Inputs(std::move(inputs))
  {}

  void
  AddFile(const Path & path);

  /** Other outputs may lie inside the folder, but not under one of its own names, which this regular expression
   * matches. It must be written before them. */
  void
  AddFolder(const Path & path, const std::string & ownNames);

  void
  AddCache(const Path & path);

private:
  struct Output
  {
    Path        path;
    bool        isFolder{};
    std::string ownNames;
  };

  static bool
  LeavesNoRoomFor(const Output & outer, const Output & inner);

  void
  Add(const Output & output);

  std::vector<Path>   m_Inputs;
  std::vector<Output> m_Outputs;
};
} // namespace itk::lot

#endif
