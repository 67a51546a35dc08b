#include "report/Report.h"

#include "report/Svg.h"

#include <kainjow/mustache.hpp>

namespace itk::lot
{
namespace
{
using kainjow::mustache::data;
using kainjow::mustache::object;

const char * const Page = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-report'">
<link rel="icon" href="data:,">
<title>{{title}}</title>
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
</head>
<body>
<h1>{{title}}</h1>
{{#sections}}
<section>
<h2>{{heading}}</h2>
{{#paragraphs}}<p>{{.}}</p>{{/paragraphs}}
{{#tables}}<table>{{#rows}}<tr>{{#cells}}<td>{{.}}</td>{{/cells}}</tr>{{/rows}}</table>{{/tables}}
{{#figures}}
<figure>
{{#frames}}<img src="{{.}}" alt="{{caption}}">{{/frames}}
{{#svg}}<input type="range" min="0" max="{{last}}" aria-label="{{caption}}">{{/svg}}
<figcaption>{{caption}}
<a class="drawing" download="{{name}}.svg" href="{{#svg}}{{.}}{{/svg}}">SVG</a>
{{#csv}}<a download="{{name}}.csv" href="{{.}}">CSV</a>{{/csv}}
</figcaption>
</figure>
{{/figures}}
{{#listing}}<pre>{{.}}</pre>{{/listing}}
</section>
{{/sections}}
<footer>LinearOptimalTransport is a research tool, not a medical device.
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

template <typename T, typename TConvert>
data
ToList(const std::vector<T> & items, const TConvert & convert)
{
  data list(data::type::list);
  for (const T & item : items)
  {
    list.push_back(convert(item));
  }
  return list;
}

data
ToList(const std::vector<std::string> & texts)
{
  return ToList(texts, [](const std::string & text) { return data(text); });
}

data
ToData(const Figure & figure)
{
  const auto toUrl = [](const std::string & svg) { return data(ToDataUrl("image/svg+xml", svg)); };
  const bool slides = !figure.frames.empty();
  // A slice's numbers would swell the page, so they are only in the folder.
  constexpr std::size_t mostEmbedded = 60'000;
  return object{ { "name", figure.name },
                 { "caption", figure.caption },
                 { "frames", ToList(slides ? figure.frames : std::vector{ figure.svg }, toUrl) },
                 { "last", std::to_string(slides ? figure.frames.size() - 1 : 0) },
                 { "svg", slides ? toUrl(figure.svg) : data(false) },
                 { "csv", figure.csv.size() < mostEmbedded ? data(ToDataUrl("text/csv", figure.csv)) : data(false) } };
}

data
ToData(const Section & section)
{
  const auto toRow = [](const std::vector<std::string> & cells) { return data("cells", ToList(cells)); };
  return object{
    { "heading", section.heading },
    { "paragraphs", ToList(section.paragraphs) },
    { "tables", ToList(section.tables, [&](const TextTable & table) { return data("rows", ToList(table, toRow)); }) },
    { "figures", ToList(section.figures, [](const Figure & figure) { return ToData(figure); }) },
    { "listing", section.listing.empty() ? data(false) : data(section.listing) }
  };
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
  return kainjow::mustache::mustache(Page).render(
    object{ { "title", report.title },
            { "sections", ToList(report.sections, [](const Section & section) { return ToData(section); }) } });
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
