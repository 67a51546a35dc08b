#include "base/OptionKinds.h"

namespace itk::lot
{
std::vector<Option>
Declare(StorageOptions & options)
{
  std::vector<Option> declared{
    MemoryOption(options.memory),
    TextOption("cache", "A folder that keeps maps, so that a run can resume and others can share them", options.cache)
  };
  for (Option & option : declared)
  {
    option.affectsResult = false;
  }
  return declared;
}

std::vector<Option>
Declare(EmbeddingOptions & options)
{
  return Join(Declare(options.map), Declare(options.storage));
}
} // namespace itk::lot
