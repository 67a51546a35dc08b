#include "SlicerModule.h"

#include "itkTransport/Program.h"
#include "itkTransportMFAModelReader.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <regex>

namespace itk::lot::slicer
{
namespace
{
std::string
WithoutOuterSpaces(const std::string & text)
{
  return std::regex_replace(text, std::regex("^ +| +$"), "");
}

/** A long flag in a description may have no dashes. */
std::string
ToCamelCase(std::string option)
{
  for (std::size_t dash = option.find('-'); dash != std::string::npos; dash = option.find('-'))
  {
    option.erase(dash, 1);
    option[dash] = static_cast<char>(std::toupper(static_cast<unsigned char>(option[dash])));
  }
  return option;
}

/** An output with no name was not asked for. */
void
PlanOutputs(const std::vector<Path> & inputs, const std::vector<Path> & outputs)
{
  OutputPlan plan(inputs);
  for (const Path & output : outputs)
  {
    if (!output.empty())
    {
      plan.AddFile(output);
    }
  }
}
} // namespace

std::string
Module::Get(const std::string & flag) const
{
  const auto found = m_Values.find(ToCamelCase(flag));
  return found != m_Values.end() ? found->second : "";
}

std::string
Module::Require(const std::string & flag, const std::string & label) const
{
  if (Get(flag).empty())
  {
    Fail("Choose something for \"", label, "\" first.");
  }
  return Get(flag);
}

std::vector<std::string>
Module::GetList(const std::string & flag) const
{
  std::vector<std::string> items;
  std::istringstream       text(Get(flag));
  for (std::string item; std::getline(text >> std::ws, item, ',');)
  {
    items.push_back(WithoutOuterSpaces(item));
  }
  return items;
}

std::vector<std::pair<std::string, std::string>>
Module::GetCells(const std::string & flag, const std::string & label) const
{
  std::vector<std::pair<std::string, std::string>> cells;
  for (const std::string & item : GetList(flag))
  {
    const std::size_t sign = item.find('=');
    if (sign == std::string::npos)
    {
      Fail('"', label, "\" must be like age=71.5, site=B, but it has \"", item, "\".");
    }
    cells.emplace_back(WithoutOuterSpaces(item.substr(0, sign)), WithoutOuterSpaces(item.substr(sign + 1)));
  }
  return cells;
}

TransportScanPreparation::Pointer
Module::MakePreparation() const
{
  auto preparation = TransportScanPreparation::New();
  SetOptions(*preparation, { "align", "smooth", "coverage", "frames", "suv" });
  if (std::strtod(Get("spacing").c_str(), nullptr) != 0)
  {
    SetOptions(*preparation, { "spacing" });
  }
  preparation->SetMaskFileName(Get("mask"));
  preparation->SetReferenceRegionFileName(Get("referenceRegion"));
  for (const char * flag : { "space", "secondSpace" })
  {
    if (!Get(flag).empty())
    {
      preparation->AddSpaceTemplateFileName(Get(flag));
    }
  }
  return preparation;
}

TransportCohort::Pointer
Module::LoadCohort(void (TransportCohort::*read)(const std::string &), const std::vector<Path> & outputs) const
{
  auto cohort = TransportCohort::New();
  SetOptions(*cohort, { "label-column" });
  // Slicer always fills a folder field in, so a table comes first.
  std::invoke(read, *cohort, Get("table").empty() ? Require("folder", "Table or Folder") : Get("table"));
  const std::vector<std::string> files = cohort->GetFileNames();
  PlanOutputs({ files.begin(), files.end() }, outputs);
  return cohort;
}

TransportMFAModel::Pointer
Module::LoadModel() const
{
  return ReadTransportModel(Require("model", "Model"));
}

TransportCohort::Pointer
Module::LoadScan(const TransportMFAModel & model) const
{
  auto scan = TransportCohort::New();
  // A volume in the scene has lost the dose and the times.
  const std::string frames = model.GetOption("frames");
  if (Get("source").empty() && (model.GetOption("suv") == "yes" || frames.back() == 's' || frames.contains("min")))
  {
    Fail("This model needs the scan's dose or times, so give its DICOM folder or BIDS file as \"Original scan\".");
  }
  scan->AddFile(Get("source").empty() ? Require("volume", "Volume") : Get("source"));
  for (const auto & [column, value] : GetCells("covariates", "Covariates"))
  {
    scan->SetCovariate(0, column, value);
  }
  for (const std::string & column : model.GetAdjustedColumns())
  {
    if (scan->GetCovariate(0, column).empty())
    {
      Fail("This model is adjusted for ", column, ", so add ", column, "=VALUE to \"Covariates\".");
    }
  }
  return scan;
}

void
Module::Return(const std::string & name, std::string value)
{
  std::ranges::replace_if(value, [](unsigned char letter) { return letter < ' '; }, ' ');
  m_Returned += name + " = " + value + '\n';
}

void
Update(ProcessObject & filter, const std::string & title)
{
  std::cout << "<filter-start><filter-name>" << title << "</filter-name><filter-comment>" << title
            << "</filter-comment></filter-start>" << std::endl;
  filter.AddObserver(ProgressEvent(), [&filter, shown = std::make_shared<float>()](const EventObject &) {
    if (filter.GetProgress() >= *shown + 0.01F)
    {
      *shown = filter.GetProgress();
      std::cout << "<filter-progress>" << *shown << "</filter-progress>" << std::endl;
    }
  });
  filter.Update();
  std::cout << "<filter-end><filter-name>" << title << "</filter-name></filter-end>" << std::endl;
}

void
ReturnInference(Module &                   module,
                const TransportInference & inference,
                const std::string &        predicted,
                const std::string &        warning)
{
  const std::string flags = JoinTexts(inference.GetFlags(), ", ");
  module.Return("predicted", predicted + (flags.empty() ? "" : " (do not trust this)"));
  module.Return("typicality", Text(inference.GetTypicality()));
  module.Return("warnings", (flags.empty() ? "" : "This scan: " + flags + ". ") + warning);
}

void
RequireVolume(unsigned int dimension)
{
  if (dimension != 3)
  {
    Fail("This volume has a single slice, for which Slicer has no displacement transforms. Use itk-lot for 2D images.");
  }
}

namespace
{
std::vector<std::string>
ListFlags()
{
  const std::string        xml = Description;
  const std::string        tag = "<longflag>";
  std::vector<std::string> flags{ "returnparameterfile" };
  for (std::size_t at = xml.find(tag); at != std::string::npos; at = xml.find(tag, at))
  {
    at += tag.size();
    flags.push_back(xml.substr(at, xml.find('<', at) - at));
  }
  return flags;
}

/** Returns the option's label in the module's panel or, if the panel lacks it, its flag on the command line. */
std::string
SpellForPanel(const std::string & option)
{
  const std::regex flag("<longflag>" + ToCamelCase(option) + "<");
  std::cmatch      parameter;
  std::cmatch      label;
  if (std::regex_search(Description, parameter, flag) &&
      std::regex_search(parameter.suffix().first, label, std::regex("<label>([^<]*)<")))
  {
    return '"' + label.str(1) + '"';
  }
  return "itk-lot's --" + option;
}

/** Checks every file that the description declares as an output, before any work. */
void
CheckOutputs(const Module & module)
{
  const std::string xml = Description;
  const std::regex  start("<(file|directory|image|transform|table)[ >]");
  const std::regex  flag("<longflag>(\\w+)<");
  std::vector<Path> inputs{ module.Get("source") };
  std::vector<Path> outputs{ module.Get("returnparameterfile") };
  for (std::sregex_iterator tag(xml.begin(), xml.end(), start); tag != std::sregex_iterator(); ++tag)
  {
    const std::string rest = tag->suffix();
    const std::string parameter = rest.substr(0, rest.find("</" + tag->str(1) + ">"));
    const bool        isOutput = parameter.contains("<channel>output<");
    if (std::smatch match; std::regex_search(parameter, match, flag))
    {
      (isOutput ? outputs : inputs).emplace_back(module.Get(match[1]));
    }
  }
  PlanOutputs(inputs, outputs);
}

int
Main(int argc, char ** argv)
{
  CLI::App                           app;
  std::map<std::string, std::string> values;
  for (const std::string & flag : ListFlags())
  {
    app.add_option("--" + flag, values[flag]);
  }
  const CLI::Option * describe = app.add_flag("--xml");
  CLI11_PARSE(app, argc, argv);
  if (*describe)
  {
    std::cout << Description;
    return EXIT_SUCCESS;
  }
  SetOptionSpelling(SpellForPanel);
  Module module(values);
  CheckOutputs(module);
  Run(module);
  if (!module.Get("returnparameterfile").empty())
  {
    WriteText(module.Get("returnparameterfile"), module.GetReturned());
  }
  return EXIT_SUCCESS;
}
} // namespace
} // namespace itk::lot::slicer

int
main(int argc, char ** argv)
{
  // Slicer takes anything on standard error for a failure.
  itk::Object::GlobalWarningDisplayOff();
  return itk::lot::RunProgram("", [&] { return itk::lot::slicer::Main(argc, argv); });
}
