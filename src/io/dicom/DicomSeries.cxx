#include "io/dicom/DicomSeries.h"

#include "base/Error.h"
#include "io/dicom/DicomDictionary.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <locale>
#include <map>

namespace itk::lot
{
namespace
{
using Instances = std::vector<DicomInstance>;
using Words = std::vector<std::string>;

/** In lower case. Punctuation parts words as a space does. */
Words
SplitWords(std::string text)
{
  const std::locale & ascii = std::locale::classic();
  std::ranges::transform(
    text, text.begin(), [&](char letter) { return std::ispunct(letter, ascii) ? ' ' : std::tolower(letter, ascii); });
  std::istringstream stream(text);
  stream.imbue(ascii);
  return { std::istream_iterator<std::string>(stream), {} };
}

std::string
NameSeries(const DicomInstance & instance)
{
  return ToPrintable(Text(
    instance.seriesNumber, ": ", instance.modality, instance.description.empty() ? "" : " ", instance.description));
}

/** How closely a series is what is wanted. Only those that match best compete. */
enum class Match : std::uint8_t
{
  None,
  WholeWords,
  Description,
  Identifier
};

Match
Compare(const DicomInstance & instance, const std::string & wanted)
{
  if (wanted.empty() || wanted == instance.seriesUid)
  {
    return Match::Identifier;
  }
  if (wanted.find_first_not_of("0123456789") == std::string::npos)
  {
    return ParseNumber<double>(wanted) == ParseNumber<double>(instance.seriesNumber) ? Match::Identifier : Match::None;
  }
  const Words words = SplitWords(wanted);
  const Words all = SplitWords(instance.modality + " " + instance.description);
  if (words.empty() || !std::ranges::contains_subrange(all, words))
  {
    return Match::None;
  }
  // Another series of the modality competes with one whose description is only that modality.
  const bool isWhole = words == all || words == SplitWords(instance.description);
  return isWhole && words != SplitWords(instance.modality) ? Match::Description : Match::WholeWords;
}

Instances &
Pick(std::vector<Instances> & found, const std::string & wanted)
{
  std::map<Match, std::vector<Instances *>, std::greater<>> matches;
  std::string                                               list;
  for (Instances & series : found)
  {
    matches[Compare(series[0], wanted)].push_back(&series);
    list += Text("\n    ", NameSeries(series[0]), ", ", series.size(), " files, ", ToPrintable(series[0].seriesUid));
  }
  const auto & [quality, best] = *matches.begin();
  const std::size_t count = quality == Match::None ? 0 : best.size();
  if (count != 1)
  {
    Fail(wanted.empty() ? Text("the folder holds ", count, " series") : Text(count, " series match \"", wanted, '"'),
         "; choose one with --series or a series column, by its number, its UID or whole words of its description:",
         list);
  }
  return *best[0];
}

/** In the order of their numbers. */
std::vector<Instances>
GroupBySeries(Instances instances)
{
  std::map<std::string, Instances> byUid;
  for (DicomInstance & instance : instances)
  {
    byUid[instance.seriesUid.empty() ? NameSeries(instance) : instance.seriesUid].push_back(std::move(instance));
  }
  std::vector<Instances> found;
  for (auto & [uid, series] : byUid)
  {
    // A file with a fault may lack the series' number.
    std::ranges::stable_partition(series, [](const auto & instance) { return instance.fault.empty(); });
    found.push_back(std::move(series));
  }
  std::ranges::stable_sort(found, [](const Instances & first, const Instances & second) {
    return ParseNumber<int>(first[0].seriesNumber) < ParseNumber<int>(second[0].seriesNumber);
  });
  return found;
}

void
RefuseFault(const DicomInstance & instance)
{
  if (!instance.fault.empty())
  {
    Fail(instance.path.filename().string(), ": ", instance.fault);
  }
}
} // namespace

DicomSeries
ChooseSeries(Instances instances, const std::string & wanted)
{
  Instances images;
  Instances others;
  for (DicomInstance & instance : instances)
  {
    if (instance.sopClass == dicom::DirectoryClass)
    {
      continue;
    }
    // Such a file could be of any series.
    if (instance.seriesUid.empty())
    {
      RefuseFault(instance);
    }
    (instance.slices.empty() && instance.fault.empty() ? others : images).push_back(std::move(instance));
  }
  std::vector<Instances> found = GroupBySeries(std::move(images));
  if (found.empty())
  {
    Fail("this is a folder with no DICOM images in it");
  }
  Instances & chosen = Pick(found, wanted);
  std::ranges::for_each(chosen, RefuseFault);
  // A file that is cut between two tags differs from a report only in its class.
  for (const DicomInstance & other : others)
  {
    if ((other.sopClass.empty() || other.sopClass == chosen[0].sopClass) &&
        (other.seriesUid.empty() || other.seriesUid == chosen[0].seriesUid))
    {
      Concerning(other.path.filename().string(), RefuseCutShort);
    }
  }
  std::string name = found.size() > 1 || !wanted.empty() ? NameSeries(chosen[0]) : "";
  return { std::move(chosen), std::move(name) };
}
} // namespace itk::lot
