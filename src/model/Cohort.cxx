#include "model/Cohort.h"

#include "transport/Error.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
class HeldImage : public ImageProvider
{
public:
  explicit HeldImage(Raster image)
    : m_Image(std::move(image))
  {}

  Grid
  GetGrid() const override
  {
    return m_Image.grid;
  }

  Raster
  Load() const override
  {
    return m_Image;
  }

private:
  Raster m_Image;
};
} // namespace

std::shared_ptr<const ImageProvider>
HoldImage(Raster image)
{
  return std::make_shared<HeldImage>(std::move(image));
}

Classes
FindClasses(const Cohort & cohort)
{
  std::set<std::string>    labels;
  std::vector<std::string> unlabelled;
  for (const Scan & scan : cohort)
  {
    labels.insert(scan.label);
    if (scan.label.empty())
    {
      unlabelled.push_back(scan.name);
    }
  }
  if (!unlabelled.empty() && labels.size() > 1)
  {
    Fail("some scans have no label: ", ListNames(unlabelled), "; label them or leave them out");
  }
  Classes classes{ { labels.begin(), labels.end() }, {} };
  for (const Scan & scan : cohort)
  {
    classes.ofRow.push_back(std::lower_bound(classes.labels.begin(), classes.labels.end(), scan.label) -
                            classes.labels.begin());
  }
  return classes;
}

std::string
ListNames(const std::vector<std::string> & names)
{
  constexpr std::size_t most = 12;
  std::string           list;
  for (std::size_t index = 0; index < std::min(most, names.size()); ++index)
  {
    list += (index == 0 ? "" : ", ") + names[index];
  }
  return names.size() > most ? Text(list, " and ", names.size() - most, " more") : list;
}
} // namespace itk::lot
