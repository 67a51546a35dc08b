#ifndef lot_cli_Command_h
#define lot_cli_Command_h

#include "itkTransport/Options.h"

#include <memory>

namespace CLI
{
class App;
}

namespace itk::lot::cli
{
/** Arguments declares what a command takes. The parser itself is slow to compile, so only this class sees it. */
class Arguments
{
public:
  explicit Arguments(CLI::App & app)
    : m_App(app)
  {}

  /** A name with no dashes is positional. */
  void
  Require(const std::string & name, std::string & value, const std::string & help);
  void
  Require(const std::string & name, std::vector<std::string> & values, const std::string & help);
  void
  Require(const std::string & name, unsigned int & value, unsigned int most, const std::string & help);
  void
  Allow(const std::string & name,
        std::string &       value,
        const std::string & help,
        const std::string & heading = "Options");
  void
  Allow(const std::string & name, std::vector<std::string> & values, const std::string & help);
  void
  Allow(const std::string & name, bool & flag, const std::string & help);
  void
  Allow(const std::vector<Option> & options, const std::string & heading = "Options");

  /** Returns, once the command line is parsed, whether it had this flag. */
  bool
  Has(const std::string & flag) const;
  /** Returns, once the command line is parsed, the flags under this heading that it had. */
  std::vector<std::string>
  ListGiven(const std::string & heading) const;

private:
  CLI::App & m_App;
};

/** Ends a command whose arguments do not go together, as wrong usage. */
[[noreturn]] void
RefuseUsage(const std::string & cause);

class Command
{
public:
  virtual ~Command() = default;

  virtual void
  Declare(Arguments & arguments) = 0;
  /** Does the work, and throws on failure. */
  virtual void
  Run() = 0;
};

std::unique_ptr<Command>
MakeMapCommand();
std::unique_ptr<Command>
MakePushCommand();
std::unique_ptr<Command>
MakeEmbedCommand();
std::unique_ptr<Command>
MakeFitCommand();
std::unique_ptr<Command>
MakeClassifyCommand();
std::unique_ptr<Command>
MakePredictCommand();
std::unique_ptr<Command>
MakeSampleCommand();
std::unique_ptr<Command>
MakeVaryCommand();
std::unique_ptr<Command>
MakeEvaluateCommand();
std::unique_ptr<Command>
MakeCompareCommand();
std::unique_ptr<Command>
MakeChangeCommand();
std::unique_ptr<Command>
MakeDeviationCommand();
std::unique_ptr<Command>
MakeWorkCommand();
std::unique_ptr<Command>
MakePrepareCommand();
std::unique_ptr<Command>
MakeNativeCommand();
std::unique_ptr<Command>
MakeEncodeCommand();
std::unique_ptr<Command>
MakeDecodeCommand();
std::unique_ptr<Command>
MakeWalkCommand();
std::unique_ptr<Command>
MakeGeodesicCommand();
std::unique_ptr<Command>
MakeInfoCommand();
std::unique_ptr<Command>
MakeDemoCommand();

/** Returns the command line as it was typed, quoted for a shell. */
const std::string &
GetCommandLine();

/** Calls work(std::integral_constant<unsigned int, dimension>()). */
template <typename TWork>
void
WithDimension(unsigned int dimension, const TWork & work)
{
  if (dimension == 2)
  {
    work(std::integral_constant<unsigned int, 2>());
  }
  else
  {
    work(std::integral_constant<unsigned int, 3>());
  }
}
} // namespace itk::lot::cli

#endif
