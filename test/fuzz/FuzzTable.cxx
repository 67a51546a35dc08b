#include "io/tables/CohortReader.h"

#include "itkMacro.h"

// Any table must give rows or one of the module's own errors.
extern "C" int
LLVMFuzzerTestOneInput(const char * bytes, std::size_t size)
{
  using namespace itk::lot;
  for (const TableOptions & options : { TableOptions(), TableOptions{ "{subject}/{path}", "site", "subject", "1" } })
  {
    try
    {
      Notes notes;
      ParseCohortTable({ bytes, size }, "absent", options, notes);
    }
    catch (const itk::ExceptionObject &)
    {
      continue;
    }
  }
  return 0;
}
