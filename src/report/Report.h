#ifndef lot_report_Report_h
#define lot_report_Report_h

#include "io/output/StagedOutput.h"

#include <vector>

namespace itk::lot
{
struct Figure
{
  /** Of its files. Never a user's text. */
  std::string name;
  std::string caption;
  std::string svg;
  std::string csv;
  /** If there are any, the page shows these behind a slider instead. */
  std::vector<std::string> frames{};
};

/** The first row is the header. */
using TextTable = std::vector<std::vector<std::string>>;

struct Section
{
  std::string              heading;
  std::vector<std::string> paragraphs{};
  std::vector<TextTable>   tables{};
  std::vector<Figure>      figures{};
  std::string              listing{};
};

struct Report
{
  std::string          title;
  std::vector<Section> sections;
};

/** Returns the name and the version. */
std::string
NameSoftware();

/** One page that needs no network, with a link to save each figure and its numbers. */
std::string
RenderHtml(const Report & report);

/** report.html, and each figure as SVG and CSV under figures/. */
void
WriteReport(const Report & report, const Path & folder);

/** The notes, and the settings needed to repeat the run. */
void
AddClosingSections(Report &                         report,
                   const std::vector<std::string> & notes,
                   const std::string &              commandLine,
                   const std::string &              settings);
} // namespace itk::lot

#endif
