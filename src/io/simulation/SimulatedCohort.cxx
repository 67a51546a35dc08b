#include "itkTransport/SimulatedCohort.h"

#include "io/images/ImageFile.h"
#include "io/simulation/Brain.h"
#include "io/simulation/PetSeries.h"
#include "io/tables/CsvWriter.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
struct Subject
{
  unsigned int number;
  std::string  name;
  double       load;
  bool         isAtFirstSite;
};

/** Writes cohort.csv. The function writes a subject's scan, and returns its path from the folder. */
void
WriteSubjects(const Path &                                                  folder,
              unsigned int                                                  first,
              unsigned int                                                  count,
              unsigned int                                                  seed,
              const std::function<std::string(const Subject &, Random &)> & writeScan)
{
  CsvWriter table({ "path", "label", "subject", "age", "site", "score" });
  for (unsigned int number = first; number < first + count; ++number)
  {
    Random        random(seed, number);
    const bool    isPositive = number % 2 == 1;
    const Subject subject{
      number, "sub-" + Numbered(number, 0), (isPositive ? 0.8 : 0.2) + 0.15 * random.Normal(), number / 2 % 2 == 0
    };
    table.Add(writeScan(subject, random)).Add(isPositive ? "positive" : "negative").Add(subject.name);
    table.Add(std::round(70 + 4 * subject.load + 6 * random.Normal())).Add(subject.isAtFirstSite ? "A" : "B");
    table.Add(std::round(28 - 8 * subject.load + 1.5 * random.Normal())).EndRow();
  }
  WriteText(folder / "cohort.csv", table.GetText());
}
} // namespace

void
WriteSimulatedCohort(const Path & folder, unsigned int first, unsigned int count, unsigned int seed)
{
  WriteSubjects(folder, first, count, seed, [&](const Subject & subject, Random & random) {
    WriteImage(SimulateBrain(subject.load, MakeBrainGrid(), {}, random), folder / (subject.name + ".nii"));
    return subject.name + ".nii";
  });
}

void
WriteSimulatedStudy(const Path & folder, unsigned int count, unsigned int seed)
{
  WriteSubjects(folder, 0, count, seed, [&](const Subject & subject, Random & random) {
    // The sites' scanners have grids and origins of their own, and each head is tilted and off centre.
    const double bed = subject.isAtFirstSite ? 0 : 400;
    const Grid   grid = subject.isAtFirstSite ? Grid{ 3, { 52, 56, 44 }, { 4, 4, 4 }, { -102, -110, -92 } }
                                              : Grid{ 3, { 48, 52, 52 }, { 4.5, 4.5, 3.5 }, { -106, -115, bed - 95 } };
    const double tilt = 0.15 * random.Normal();
    const Affine pose{
      { { { 1, 0, 0 }, { 0, std::cos(tilt), -std::sin(tilt) }, { 0, std::sin(tilt), std::cos(tilt) } } },
      { 5 * random.Normal(), 5 * random.Normal(), bed + 4 * random.Normal() }
    };
    WritePetSeries(SimulateBrain(subject.load, grid, Invert(pose), random),
                   subject.name,
                   subject.number,
                   folder / "scans" / subject.name);
    return "scans/" + subject.name;
  });

  WriteImage(PaintBrain(0), folder / "space" / "negative.nii");
  WriteImage(PaintBrain(1), folder / "space" / "positive.nii");
  Raster labels = LabelBrain();
  WriteImage(labels, folder / "space" / "atlas_dseg.nii");
  std::ranges::replace_if(labels.values, [](float label) { return label != 1; }, 0.0F);
  WriteImage(labels, folder / "space" / "cerebellum.nii");
  std::string names = "index\tname\n";
  for (std::size_t region = 0; region < BrainRegions.size(); ++region)
  {
    names += Text(region + 1, '\t', BrainRegions.at(region), '\n');
  }
  WriteText(folder / "space" / "atlas_dseg.tsv", names);
}
} // namespace itk::lot
