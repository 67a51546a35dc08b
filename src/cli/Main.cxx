#include "Command.h"
#include "Progress.h"

#include "itkTransport/OptionKinds.h"
#include "itkTransport/Program.h"
#include "itkTransportThreads.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstring>
#include <regex>

namespace itk::lot::cli
{
void
Arguments::Require(const std::string & name, std::string & value, const std::string & help)
{
  m_App.add_option(name, value, help)->required()->type_name("");
}

void
Arguments::Require(const std::string & name, std::vector<std::string> & values, const std::string & help)
{
  m_App.add_option(name, values, help)->required()->type_name("");
}

void
Arguments::Require(const std::string & name, unsigned int & value, unsigned int most, const std::string & help)
{
  m_App.add_option(name, value, help)->required()->check(CLI::Range(1U, most))->type_name("");
}

void
Arguments::Allow(const std::string & name, std::string & value, const std::string & help, const std::string & heading)
{
  m_App.add_option(name, value, help)->group(heading);
}

void
Arguments::Allow(const std::string & name, std::vector<std::string> & values, const std::string & help)
{
  m_App.add_option(name, values, help);
}

void
Arguments::Allow(const std::string & name, bool & flag, const std::string & help)
{
  m_App.add_flag(name, flag, help);
}

void
Arguments::Allow(const std::vector<Option> & options, const std::string & heading)
{
  for (const Option & option : options)
  {
    if (option.isFlag)
    {
      m_App.add_flag_callback("--" + option.name, [option] { option.set("yes"); }, option.help)->group(heading);
      continue;
    }
    const auto set = [option](const std::string & text) {
      try
      {
        option.set(text);
      }
      catch (const std::exception & error)
      {
        throw CLI::ValidationError(Explain(error));
      }
    };
    const std::string help =
      Text(option.help, " (", option.range, option.get().empty() ? "" : "; default: ", option.get(), ")");
    const auto setAll = [set](const std::vector<std::string> & values) { set(JoinTexts(values, "\n")); };
    (option.isList ? m_App.add_option_function<std::vector<std::string>>("--" + option.name, setAll, help)
                   : m_App.add_option_function<std::string>("--" + option.name, set, help))
      ->type_name("VALUE")
      ->required(option.isRequired)
      ->group(heading);
  }
}

bool
Arguments::Has(const std::string & flag) const
{
  return m_App.count(flag) > 0;
}

std::vector<std::string>
Arguments::ListGiven(const std::string & heading) const
{
  std::vector<std::string> flags;
  for (const CLI::Option * option : m_App.parse_order())
  {
    if (option->get_group() == heading && !std::ranges::contains(flags, option->get_name()))
    {
      flags.push_back(option->get_name());
    }
  }
  return flags;
}

void
RefuseUsage(const std::string & cause)
{
  throw CLI::ValidationError(cause);
}

namespace
{
std::string commandLine = "itk-lot";

void
RecordCommandLine(const std::vector<std::string> & words)
{
  for (const std::string & word : words)
  {
    const bool isPlain = !word.empty() && std::ranges::all_of(word, [](unsigned char letter) {
      return std::isalnum(letter) != 0 || std::strchr("-_./=,:", letter) != nullptr;
    });
    commandLine += isPlain ? " " + word : " '" + std::regex_replace(word, std::regex("'"), "'\\''") + "'";
  }
}

struct Entry
{
  const char *             name;
  const char *             help;
  std::unique_ptr<Command> command;
};

std::vector<Entry>
ListCommands()
{
  std::vector<Entry> entries;
  entries.push_back({ "map", "Compute the optimal transport map from a template to a target", MakeMapCommand() });
  entries.push_back({ "push", "Move an image's mass along a field", MakePushCommand() });
  entries.push_back({ "embed", "Represent each image of a cohort by its map from one template", MakeEmbedCommand() });
  entries.push_back({ "fit", "Fit a model to a cohort", MakeFitCommand() });
  entries.push_back({ "classify", "Give each image's posteriors under a model", MakeClassifyCommand() });
  entries.push_back({ "predict", "Give each image's number, with an interval, under a model", MakePredictCommand() });
  entries.push_back({ "sample", "Synthesize images from a model", MakeSampleCommand() });
  entries.push_back({ "vary", "Deform real scans at random, as a model's scans vary", MakeVaryCommand() });
  entries.push_back({ "evaluate", "Measure held-out accuracy beside baselines, with a report", MakeEvaluateCommand() });
  entries.push_back({ "compare", "Find whether and where groups differ, with a report", MakeCompareCommand() });
  entries.push_back({ "change", "Follow each lesion between two scans, with a report", MakeChangeCommand() });
  entries.push_back(
    { "deviation", "Show where each scan differs from a model's controls, with a report", MakeDeviationCommand() });
  entries.push_back({ "prepare", "Write scans in one space: aligned, masked and smoothed", MakePrepareCommand() });
  entries.push_back({ "native", "Take an image of the common space onto one scan's own grid", MakeNativeCommand() });
  entries.push_back({ "encode", "Give each image's coordinates in a model", MakeEncodeCommand() });
  entries.push_back({ "decode", "Turn coordinates back into images", MakeDecodeCommand() });
  entries.push_back({ "walk", "Synthesize images along one component of a model", MakeWalkCommand() });
  entries.push_back({ "geodesic", "Synthesize the images between two", MakeGeodesicCommand() });
  entries.push_back({ "work", "Compute the maps that another process has asked for in a cache", MakeWorkCommand() });
  entries.push_back({ "info", "Describe a model", MakeInfoCommand() });
  entries.push_back({ "demo", "Run the whole method on simulated scans", MakeDemoCommand() });
  return entries;
}

int
Run(int argc, char ** argv)
{
  SetOptionSpelling([](const std::string & name) { return "--" + name; });
  CLI::App app("Linear optimal transport for 2D and 3D images.", "itk-lot");
  app.set_version_flag("--version", LOT_VERSION);
  app.require_subcommand(1);
  unsigned int             threads = 0;
  bool                     quiet = false;
  const std::vector<Entry> entries = ListCommands();
  for (const Entry & entry : entries)
  {
    Arguments arguments(*app.add_subcommand(entry.name, entry.help));
    entry.command->Declare(arguments);
    arguments.Allow({ DeclareThreads(threads) });
    arguments.Allow("--quiet", quiet, "Show no progress, and none of ITK's own warnings");
  }

  try
  {
    app.parse(argc, argv);
    if (threads > 0)
    {
      SetDefaultThreads(threads);
    }
    RecordCommandLine({ argv + 1, argv + argc });
    Progress::SetQuiet(quiet);
    Object::SetGlobalWarningDisplay(!quiet);
    for (const Entry & entry : entries)
    {
      if (app.got_subcommand(entry.name))
      {
        entry.command->Run();
      }
    }
  }
  catch (const CLI::Success & request)
  {
    return app.exit(request);
  }
  catch (const CLI::ParseError & error)
  {
    const auto        chosen = app.get_subcommands();
    const std::string cause = chosen.empty() && argc > 1 ? Text("there is no command ", argv[1]) : error.what();
    std::cerr << "itk-lot: " << cause << "; see itk-lot " << (chosen.empty() ? "" : chosen[0]->get_name() + " ")
              << "--help\n";
    return 2;
  }

  return 0;
}
} // namespace

const std::string &
GetCommandLine()
{
  return commandLine;
}
} // namespace itk::lot::cli

int
main(int argc, char ** argv)
{
  return itk::lot::RunProgram("itk-lot: ", [&] { return itk::lot::cli::Run(argc, argv); });
}
