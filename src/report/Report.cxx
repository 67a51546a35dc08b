#include "report/Report.h"

#include "report/Svg.h"

namespace itk::lot
{
namespace
{
const char * const PageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-report'">
<link rel="icon" href="data:,">
<style>
  body { font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
  h2 { border-bottom: 1px solid #ddd; margin-top: 2.2rem }
  table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums; font-size: 0.92rem }
  td { padding: 0.25rem 0.7rem; border-bottom: 1px solid #e4e4e4; overflow-wrap: anywhere }
  tr:first-child { font-weight: 600; background: #f4f5f7 }
  tr:first-child td { overflow-wrap: normal }
  figure { display: inline-table; margin: 0.6rem 1rem 0.6rem 0; vertical-align: top; min-width: 18rem }
  figcaption { display: table-caption; caption-side: bottom; font-size: 0.88rem; color: #555 }
  img { max-width: 100% }
  input { display: block; width: 100%; margin: 0 }
  pre { background: #f4f5f7; padding: 1rem; white-space: pre-wrap; overflow-wrap: anywhere }
  footer { margin: 3rem 0; font-size: 0.88rem; color: #555 }
</style>
)";

const char * const PageEnd = R"(<footer>LinearOptimalTransport is a research tool, not a medical device.
This page shows scans and names their files, so it is not anonymised.</footer>
<script nonce="report">
for (const figure of document.querySelectorAll("figure")) {
  const frames = figure.querySelectorAll("img");
  const slider = figure.querySelector("input");
  if (slider) {
    const show = () => frames.forEach((frame, index) => { frame.hidden = index !== slider.valueAsNumber; });
    slider.addEventListener("input", show);
    slider.value = slider.max / 2;
    show();
  } else {
    figure.querySelector(".drawing").href = frames[0].src;
  }
}
</script>
</body>
</html>
)";

std::string
Enclose(const std::string & tag, const std::string & html)
{
  return '<' + tag + '>' + html + "</" + tag + '>';
}

std::string
Attribute(const std::string & name, const std::string & text)
{
  return ' ' + name + "=\"" + EscapeMarkup(text) + '"';
}

std::string
RenderTable(const TextTable & table)
{
  std::string rows;
  for (const std::vector<std::string> & row : table)
  {
    std::string cells;
    for (const std::string & cell : row)
    {
      cells += Enclose("td", EscapeMarkup(cell));
    }
    rows += Enclose("tr", cells);
  }
  return Enclose("table", rows);
}

std::string
RenderDownloads(const Figure & figure)
{
  // Without a slider, the page's script points this link at the one image.
  const std::string drawing = figure.frames.empty() ? "" : ToDataUrl("image/svg+xml", figure.svg);
  std::string       links = "<a" + Attribute("class", "drawing") + Attribute("download", figure.name + ".svg") +
                            Attribute("href", drawing) + ">SVG</a>\n";
  // A slice's numbers would swell the page, so they are only in the folder.
  constexpr std::size_t mostEmbedded = 60'000;
  if (figure.csv.size() < mostEmbedded)
  {
    links += "<a" + Attribute("download", figure.name + ".csv") + Attribute("href", ToDataUrl("text/csv", figure.csv)) +
             ">CSV</a>\n";
  }
  return links;
}

std::string
RenderFigure(const Figure & figure)
{
  std::string html;
  for (const std::string & svg : figure.frames.empty() ? std::vector{ figure.svg } : figure.frames)
  {
    html += "<img" + Attribute("src", ToDataUrl("image/svg+xml", svg)) + Attribute("alt", figure.caption) + ">\n";
  }
  if (!figure.frames.empty())
  {
    html += R"(<input type="range" min="0")" + Attribute("max", std::to_string(figure.frames.size() - 1)) +
            Attribute("aria-label", figure.caption) + ">\n";
  }
  return Enclose("figure", html + Enclose("figcaption", EscapeMarkup(figure.caption) + '\n' + RenderDownloads(figure)));
}

std::string
RenderSection(const Section & section)
{
  std::string html = '\n' + Enclose("h2", EscapeMarkup(section.heading)) + '\n';
  for (const std::string & paragraph : section.paragraphs)
  {
    html += Enclose("p", EscapeMarkup(paragraph)) + '\n';
  }
  for (const TextTable & table : section.tables)
  {
    html += RenderTable(table) + '\n';
  }
  for (const Figure & figure : section.figures)
  {
    html += RenderFigure(figure) + '\n';
  }
  if (!section.listing.empty())
  {
    html += Enclose("pre", EscapeMarkup(section.listing)) + '\n';
  }
  return Enclose("section", html);
}
} // namespace

std::string
NameSoftware()
{
  return "LinearOptimalTransport " LOT_VERSION;
}

std::string
RenderHtml(const Report & report)
{
  const std::string title = EscapeMarkup(report.title);
  std::string       html = PageStart + Enclose("title", title) + "\n</head>\n<body>\n" + Enclose("h1", title) + '\n';
  for (const Section & section : report.sections)
  {
    html += RenderSection(section) + '\n';
  }
  return html + PageEnd;
}

void
WriteReport(const Report & report, const Path & folder)
{
  for (const Section & section : report.sections)
  {
    for (const Figure & figure : section.figures)
    {
      WriteText(folder / "figures" / (figure.name + ".svg"), figure.svg);
      WriteText(folder / "figures" / (figure.name + ".csv"), figure.csv);
    }
  }
  WriteText(folder / "report.html", RenderHtml(report));
}

void
AddClosingSections(Report &                         report,
                   const std::vector<std::string> & notes,
                   const std::string &              commandLine,
                   const std::string &              settings)
{
  if (!notes.empty())
  {
    report.sections.insert(report.sections.begin() + 1, { "Notes", notes });
  }
  report.sections.push_back(
    { "Settings", {}, {}, {}, (commandLine.empty() ? "" : commandLine + "\n\n") + NameSoftware() + "\n" + settings });
}
} // namespace itk::lot
