#ifndef lot_io_output_OutputPlan_h
#define lot_io_output_OutputPlan_h

#include "io/output/StagedOutput.h"

#include <string>

namespace itk::lot
{
/** Checks a run's outputs before any work: each by itself, against the inputs, and against those added before it. */
class OutputPlan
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
