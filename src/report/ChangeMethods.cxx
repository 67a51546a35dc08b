#include "report/ChangePage.h"

#include "base/Text.h"
#include "report/Methods.h"
#include "report/Svg.h"

#include <cmath>

namespace itk::lot
{
namespace
{
std::string
WordPair(const Change & change, const ChangeOptions & options, const PreparationSetup & setup)
{
  constexpr std::array     alignments{ "taken to lie in one space",
                                       "aligned by their centres of mass",
                                       "aligned by their first and second moments",
                                       "registered rigidly",
                                       "registered affinely" };
  std::vector<std::string> steps{ alignments.at(static_cast<std::size_t>(setup.options.align)) };
  if (setup.options.spacing > 0)
  {
    steps.push_back("regridded at " + WriteLength(setup.options.spacing));
  }
  if (setup.options.smooth > 0)
  {
    steps.push_back("smoothed by a Gaussian of " + WriteLength(setup.options.smooth) + " FWHM");
  }
  if (setup.referenceRegion)
  {
    steps.emplace_back("divided by the mean in a reference region");
  }
  if (setup.mask)
  {
    steps.emplace_back("masked");
  }
  steps.push_back(options.relative ? "compared after scaling the second to the first one's total"
                                   : "compared in " + change.unit);
  return "The two scans were " + JoinWithAnd(steps) + '.';
}
} // namespace

std::vector<std::string>
ListChangeMethods(const Change & change, const ChangeOptions & options, const PreparationSetup & setup, bool hasRegions)
{
  std::vector<std::string> sentences{ WordPair(change, options, setup) };
  sentences.push_back(
    hasRegions
      ? "Uptake was measured for each of the regions that were supplied."
      : Text(
          "Lesions were sought in each scan as peaks of at least ",
          Rounded(options.contrast),
          " times both the surrounding uptake and the body's median, and six standard deviations above the local noise",
          change.lesions.empty() ? "; none was found." : ", and were paired between the scans by distance and size."));
  if (!change.lesions.empty())
  {
    sentences.push_back(Text("Totals and peaks were measured ",
                             change.subtractsBackground
                               ? "above a background that was interpolated harmonically from the surrounding tissue"
                               : "with no background subtracted",
                             ", volumes at 40% of the peak, and shifts between centroids."));
  }
  if (!std::isnan(change.reach) || change.mapsWholeScans)
  {
    sentences.push_back(Text(change.mapsWholeScans ? "The first scan was mapped to the second"
                                                   : "Each lesion was mapped from the first scan to the second",
                             " by ",
                             NameTransport(options.map),
                             std::isfinite(change.reach)
                               ? Text(", with a ",
                                      change.mapsWholeScans ? "" : "median ",
                                      "reach of ",
                                      WriteLength(change.reach),
                                      ", which divides the change into displacement and growth.")
                               : "."));
  }
  sentences.emplace_back("Coordinates are RAS millimetres.");
  return sentences;
}
} // namespace itk::lot
