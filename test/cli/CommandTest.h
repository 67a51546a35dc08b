#ifndef lot_test_cli_CommandTest_h
#define lot_test_cli_CommandTest_h

#include "Support.h"

#include "base/Error.h"
#include "io/images/ImageFile.h"
#include "io/tables/Table.h"

#include <itksys/Process.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iterator>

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

  /** Returns the exit status, or -1 after a crash. Spaces divide the arguments, except within double quotes. */
  int
  Run(const std::string & arguments)
  {
    std::vector<std::string> words = m_Launcher;
    words.push_back(std::filesystem::absolute(LOT_COMMAND).string());
    std::istringstream line(arguments);
    // A backslash is part of a path on Windows, so nothing escapes.
    for (std::string word; line >> std::quoted(word, '"', '\0');)
    {
      words.push_back(word);
    }
    std::vector<const char *> command(words.size() + 1);
    std::ranges::transform(words, command.begin(), [](const std::string & word) { return word.c_str(); });

    const std::unique_ptr<itksysProcess, void (*)(itksysProcess *)> process(itksysProcess_New(), itksysProcess_Delete);
    itksysProcess_SetCommand(process.get(), command.data());
    itksysProcess_SetWorkingDirectory(process.get(), At("").c_str());
    itksysProcess_SetPipeFile(process.get(), itksysProcess_Pipe_STDOUT, At(".out").c_str());
    itksysProcess_SetPipeFile(process.get(), itksysProcess_Pipe_STDERR, At(".err").c_str());
    itksysProcess_Execute(process.get());
    itksysProcess_WaitForExit(process.get(), nullptr);
    m_Out = ReadPrinted(".out");
    m_Err = ReadPrinted(".err");
    const bool hasExited = itksysProcess_GetState(process.get()) == itksysProcess_State_Exited;
    return hasExited ? itksysProcess_GetExitValue(process.get()) : -1;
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
    return testing::AssertionResult(status == expected && m_Err.contains(text)) << "status " << status << ": " << m_Err;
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

  /** A program, and its arguments, that starts itk-lot. */
  std::vector<std::string> m_Launcher;
  std::string              m_Out;
  std::string              m_Err;

private:
  /** Text mode reads Windows' line ends as others'. */
  std::string
  ReadPrinted(const std::string & name) const
  {
    std::ifstream file(At(name));
    return { std::istreambuf_iterator<char>(file), {} };
  }
};
} // namespace itk::lot::test

#endif
