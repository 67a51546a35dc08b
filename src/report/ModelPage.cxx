#include "report/Pages.h"

#include "base/Error.h"
#include "cohort/Copies.h"
#include "cohort/Labels.h"
#include "model/Sampling.h"
#include "predict/Model.h"
#include "report/Chart.h"
#include "report/ModelMethods.h"
#include "report/Panels.h"
#include "report/Svg.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
std::string
NamePlane(const Model & model, std::size_t plane)
{
  const std::string & label = model.labels[model.planes[plane].classIndex];
  return label.empty()                                ? Text("plane ", plane)
         : model.planes.size() == model.labels.size() ? label
                                                      : Text(label, ", plane ", plane);
}

PanelStyle
MakeStyle(const Model & model)
{
  const std::string & unit = model.preparation.unit;
  return { model.preparation.referenceRegion.empty() ? (unit.empty() ? "value" : unit) : "SUVR" };
}

/** Those with the most members, in their own order. */
Rows
ChoosePlanes(const Model & model, std::size_t most)
{
  Rows planes = AllRows(model.planes.size());
  std::ranges::stable_sort(planes, [&](std::size_t first, std::size_t second) {
    return model.planes[first].members > model.planes[second].members;
  });
  planes.resize(std::min(most, planes.size()));
  std::ranges::sort(planes);
  return planes;
}

Section
ShowTemplates(const Model & model)
{
  std::vector<Panel> panels;
  for (const std::size_t plane : ChoosePlanes(model, 10))
  {
    panels.push_back({ WithSize(NamePlane(model, plane), model.planes[plane].members),
                       ToImage(model.planes[plane].space.GetTemplate()) });
  }
  return { "Templates",
           {},
           {},
           { DrawPanels(
             "templates",
             Text(panels.size(), " of the ", model.planes.size(), " templates. Each is the barycenter of its images."),
             panels,
             MakeStyle(model)) } };
}

Section
ShowComponents(const Model & model)
{
  Section section{ "Components",
                   { "The main ways in which images vary about each template. Arrows show where mass moves as the "
                     "slider goes right." } };
  const Execution execution = Execution::WithDefaultThreads();
  for (const std::size_t index : ChoosePlanes(model, model.preparation.grid.dimension == 2 ? 4 : 2))
  {
    const TangentPlane & plane = model.planes[index];
    for (std::size_t component = 0; component < std::min<std::size_t>(3, plane.variances.size()); ++component)
    {
      std::vector<Panel> panels;
      Code               code{ static_cast<unsigned int>(index), std::vector<double>(component + 1), 0 };
      for (int deviations = -2; deviations <= 2; ++deviations)
      {
        code.coordinates.back() = deviations;
        panels.push_back({ NameDeviations(deviations), Decode(model, code, execution, SampleParts::Image).image });
      }
      panels[2].arrows = plane.space.ToVelocity(GetLoading(plane, component)).values;
      const std::string caption = Text(NamePlane(model, index),
                                       ", component ",
                                       component + 1,
                                       ": ",
                                       Percent(plane.variances[component] / plane.totalVariance),
                                       " of the variance.");
      PanelStyle        style = MakeStyle(model);
      style.slides = true;
      style.title = Text(NamePlane(model, index), ", component ", component + 1);
      style.arrowsPer = "per SD";
      section.figures.push_back(
        DrawPanels(Text("plane-", index, "-component-", component + 1), caption, panels, style));
    }
  }
  return section;
}

Section
ShowEmbedding(const Model & model)
{
  const MatrixXd & points = model.GetView(ViewKind::Transport).training.coordinates;
  Chart            chart{ "component 1", "component 2" };
  chart.series.resize(model.IsLabelled() ? model.labels.size() : model.planes.size());
  for (EigenIndex row = 0; row < points.rows(); ++row)
  {
    const std::size_t plane = model.planeOfRow[row];
    Chart::Series &   series = chart.series[model.IsLabelled() ? model.planes[plane].classIndex : plane];
    series.name = model.IsLabelled() ? model.labels[model.planes[plane].classIndex] : NamePlane(model, plane);
    series.curve.x.push_back(points(row, 0));
    series.curve.y.push_back(points.cols() > 1 ? points(row, 1) : 0);
  }
  for (Chart::Series & series : chart.series)
  {
    series.name = WithSize(series.name, series.curve.x.size());
  }
  return { "Embedding",
           {},
           {},
           { DrawChart(
             "embedding", "The training images in the tangent plane at their mean, in physical units.", chart) } };
}

Section
ShowSamples(const Model & model, const Cohort & training)
{
  const Execution         execution = Execution::WithDefaultThreads();
  const std::vector<Rows> members = SplitByGroup(model.planeOfRow, model.planes.size());
  const Rows              planes = ChoosePlanes(model, 4);
  std::vector<Panel>      panels;
  for (std::size_t number = 0; number < 4; ++number)
  {
    const std::size_t   plane = planes[number * planes.size() / 4];
    const std::string & label = model.labels[model.planes[plane].classIndex];
    if (!training.empty())
    {
      panels.push_back(
        { "real " + label,
          ToImage(
            Prepare(model.preparation, training[members[plane][number % members[plane].size()]], execution).density) });
    }
    panels.push_back(
      { "sample " + label,
        Decode(model, Draw(model, { model.options.seed }, label, number), execution, SampleParts::Image).image });
  }
  return {
    "Real scans and samples",
    {},
    {},
    { DrawPanels(
      "samples", "Samples are drawn afresh from the model, not from the scans beside them.", panels, MakeStyle(model)) }
  };
}

Section
ShowOutliers(const Model & model, const Cohort & training)
{
  const std::vector<double> & strangeness = model.typicality.strangeness;
  Rows                        places = model.typicality.Rank();
  places.resize(std::min<std::size_t>(5, places.size()));
  TextTable table{ { "Scan", "Label", "Strangeness" } };
  for (const std::size_t place : places)
  {
    const Scan & scan = training[model.typicality.rows[place]];
    table.push_back({ scan.name, scan.label, Rounded(strangeness[place]) });
  }
  return { "Outliers",
           { "The training scans that lie furthest from any other subject. About 0 is usual, and about one scan in ten "
             "passes 1; look at any far above the rest." },
           { table } };
}
} // namespace

void
AddModelSections(Report & report, const Model & model, const Cohort & training)
{
  if (model.ensemble.IsFitted())
  {
    report.sections.push_back(ShowEvidence(model));
  }
  report.sections.insert(
    report.sections.end(),
    { ShowTemplates(model), ShowComponents(model), ShowEmbedding(model), ShowSamples(model, training) });
  if (!training.empty())
  {
    report.sections.push_back(ShowOutliers(model, training));
  }
  if (model.preparation.Registers() && !training.empty())
  {
    report.sections.push_back(ShowRegistration(model.preparation, training, model.placements));
  }
}

Report
ReportFit(const Model & model, const Cohort & training, const Realism & realism)
{
  Report report{
    "Model",
    { { "Summary", { Text("A model of ", training.size(), " images, with ", model.planes.size(), " templates.") } } }
  };
  if (const MatrixXd & posteriors = model.blend.innerPosteriors; posteriors.size() > 0)
  {
    Rows truth(model.planeOfRow.size());
    std::ranges::transform(
      model.planeOfRow, truth.begin(), [&](std::size_t plane) { return model.planes[plane].classIndex; });
    report.sections[0].paragraphs.push_back(
      Text("It was right on ",
           Percent(model.blend.innerAccuracy),
           " of the real ones when it held their subjects out. Those results also calibrated it, so that figure and "
           "these curves flatter it. For an unbiased one, use evaluate."));
    report.sections[0].figures = DrawCurves(
      { { "model", posteriors } }, Select(truth, model.blend.innerRows), model.labels, FindPositive(model.labels));
  }
  AddModelSections(report, model, training);
  report.sections.push_back(ShowRealism(realism));
  report.sections.push_back(MakeMethodsSection(ListFitMethods(model)));
  return report;
}
} // namespace itk::lot
