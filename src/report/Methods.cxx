#include "report/Methods.h"

#include "base/Text.h"
#include "report/Svg.h"

namespace itk::lot
{
namespace
{
/** Each work has the words by which a sentence cites it, and its reference. */
constexpr std::array<std::pair<const char *, const char *>, 9> References{
  { { "Bullmore et al., 1999",
      "Bullmore ET, Suckling J, Overmeyer S, et al. (1999). Global, voxel, and cluster tests, by theory and "
      "permutation, for a difference between two groups of structural MR images of the brain. IEEE Transactions on "
      "Medical Imaging 18." },
    { "Cai et al., 2022",
      "Cai T, Cheng J, Schmitzer B, Thorpe M (2022). The linearized Hellinger-Kantorovich distance. SIAM Journal on "
      "Imaging Sciences 15." },
    { "Freedman and Lane, 1983",
      "Freedman D, Lane D (1983). A nonstochastic interpretation of reported significance levels. Journal of Business "
      "and Economic Statistics 1." },
    { "Liero et al., 2018",
      "Liero M, Mielke A, Savaré G (2018). Optimal entropy-transport problems and a new Hellinger-Kantorovich distance "
      "between positive measures. Inventiones Mathematicae 211." },
    { "Newcombe, 2006",
      "Newcombe RG (2006). Confidence intervals for an effect size measure based on the Mann-Whitney statistic. Part "
      "2: asymptotic methods and evaluation. Statistics in Medicine 25." },
    { "Nichols and Holmes, 2002",
      "Nichols TE, Holmes AP (2002). Nonparametric permutation tests for functional neuroimaging: a primer with "
      "examples. Human Brain Mapping 15." },
    { "Park and Thorpe, 2018",
      "Park S, Thorpe M (2018). Representing and learning high dimensional data with the optimal transport map from a "
      "probabilistic viewpoint. CVPR." },
    { "Tipping and Bishop, 1999",
      "Tipping ME, Bishop CM (1999). Probabilistic principal component analysis. Journal of the Royal Statistical "
      "Society B 61." },
    { "Wilson, 1927",
      "Wilson EB (1927). Probable inference, the law of succession, and statistical inference. Journal of the American "
      "Statistical Association 22." } }
};
} // namespace

Section
MakeMethodsSection(const std::vector<std::string> & sentences)
{
  std::string paragraph;
  for (const std::string & sentence : sentences)
  {
    paragraph += sentence + ' ';
  }
  Section section{ "Methods", { paragraph + "The analysis used " + NameSoftware() + '.' } };
  for (const auto & [citation, reference] : References)
  {
    if (paragraph.contains(citation))
    {
      section.listing += Text(reference, '\n');
    }
  }
  return section;
}

std::string
JoinWithAnd(const std::vector<std::string> & names)
{
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index)
  {
    if (index > 0)
    {
      text += index + 1 == names.size() ? " and " : ", ";
    }
    text += names[index];
  }
  return text;
}

std::string
WriteLength(double length)
{
  return Rounded(length) + " mm";
}

std::string
NameTransport(const MapOptions & options)
{
  if (options.solver == SolverKind::Exact)
  {
    return "exact, balanced optimal transport";
  }
  return options.reach == NoReach ? "debiased entropic, balanced optimal transport"
                                  : "debiased entropic, unbalanced optimal transport (Liero et al., 2018)";
}

std::string
WordPreparation(const Preparation & preparation)
{
  constexpr std::array     alignments{ "",
                                       "aligned by their centres of mass",
                                       "aligned by their first and second moments",
                                       "registered rigidly",
                                       "registered affinely" };
  const Grid &             grid = preparation.grid;
  std::vector<std::string> steps;
  if (preparation.options.align != Alignment::None)
  {
    steps.emplace_back(alignments.at(static_cast<std::size_t>(preparation.options.align)));
  }
  if (preparation.Registers())
  {
    const std::size_t templates = preparation.target.images.size();
    const std::string standard = templates == 1 ? "a template" : Text("the best mixture of ", templates, " templates");
    steps.back() +=
      " to " + (preparation.target.isStandard ? standard : "a mean of the scans") + " by their correlation";
  }
  steps.push_back(Text("placed on one grid of ",
                       Rounded(grid.spacing[0]),
                       " x ",
                       grid.dimension == 3 ? Rounded(grid.spacing[1]) + " x " : "",
                       WriteLength(grid.spacing[grid.dimension - 1])));
  if (!preparation.region.empty())
  {
    steps.emplace_back("cut to their common field of view");
  }
  if (preparation.resolution > 0)
  {
    steps.push_back("smoothed to a common resolution of " + WriteLength(preparation.resolution) + " FWHM");
  }
  else if (preparation.options.smooth > 0)
  {
    steps.push_back("smoothed by a Gaussian of " + WriteLength(preparation.options.smooth) + " FWHM");
  }
  if (!preparation.referenceRegion.empty())
  {
    steps.emplace_back("divided by the mean in a reference region");
  }
  if (!preparation.mask.empty())
  {
    steps.emplace_back("masked");
  }
  if (!preparation.UsesTotals())
  {
    steps.emplace_back("scaled to one total");
  }
  return "Scans were " + JoinWithAnd(steps) + '.';
}

} // namespace itk::lot
