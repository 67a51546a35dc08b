#ifndef lot_test_cli_CommandTest_h
#define lot_test_cli_CommandTest_h

#include "Support.h"

#include "base/Error.h"
#include "io/images/ImageFile.h"
#include "io/tables/Table.h"

#include <sys/wait.h>

namespace itk::lot::test
{
/** Runs the real itk-lot in the scratch folder. */
class CommandTest : public FolderTest
{
protected:
  /** Text must leave the flags in these tests' command lines as they are. */
  CommandTest()
  {
    SetOptionSpelling([](const std::string & name) { return "--" + name; });
  }

  ~CommandTest() override
  {
    SetOptionSpelling({});
  }

  /** Returns the exit status. */
  int
  Run(const std::string & arguments)
  {
    const int status =
      std::system(Text("cd '", At(""), "'; ", m_Prefix, " '", LOT_COMMAND, "' ", arguments, " > .out 2> .err").c_str());
    m_Out = ReadBytes(At(".out"));
    m_Err = ReadBytes(At(".err"));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  testing::AssertionResult
  Succeeds(const std::string & arguments)
  {
    const int status = Run(arguments);
    return testing::AssertionResult(status == 0) << m_Err;
  }

  testing::AssertionResult
  Refuses(const std::string & arguments, int expected, const std::string & text)
  {
    const int status = Run(arguments);
    return testing::AssertionResult(status == expected && m_Err.find(text) != std::string::npos)
           << "status " << status << ": " << m_Err;
  }

  /** With a subfolder for each label. */
  void
  WriteCohort(const Cohort & cohort, const std::string & folder) const
  {
    for (std::size_t row = 0; row < cohort.size(); ++row)
    {
      WriteImage(cohort[row].image->Load({}), At(Text(folder, '/', cohort[row].label, '/', 100 + row, ".nrrd")));
    }
  }

  std::vector<Record>
  ReadCsv(const std::string & name) const
  {
    return ParseRecords(ReadBytes(At(name)), ',');
  }

  /** The number that follows a key in JSON text. */
  static double
  NumberIn(const std::string & json, const std::string & key)
  {
    return std::stod(json.substr(json.find(':', json.find('"' + key + '"')) + 1));
  }

  /** Shell commands that come first. */
  std::string m_Prefix;
  std::string m_Out;
  std::string m_Err;
};
} // namespace itk::lot::test

#endif
