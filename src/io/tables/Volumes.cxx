#include "io/tables/Volumes.h"

#include "base/Error.h"
#include "io/FileNames.h"
#include "io/images/ImageFile.h"
#include "io/images/ImageReader.h"

#include <mutex>

namespace itk::lot
{
namespace
{
class VolumeFile
{
public:
  explicit VolumeFile(const Path & path)
    : m_Path(path)
    , m_Header(ReadStack(path, {}, false))
  {}

  const Path &
  GetPath() const
  {
    return m_Path;
  }

  std::size_t
  CountVolumes() const
  {
    return m_Header.frames;
  }

  /** It has no times or dose, since what the file says of those cannot hold for each person. */
  Stack
  DescribeVolume() const
  {
    Stack volume;
    volume.grid = m_Header.grid;
    volume.channels = m_Header.channels;
    volume.isPicture = m_Header.isPicture;
    volume.unit = m_Header.unit;
    return volume;
  }

  Stack
  LoadVolume(std::size_t number)
  {
    Stack                      volume = DescribeVolume();
    const std::size_t          voxels = CountVoxels(volume.grid.size);
    const std::vector<float> & all = LoadAll();
    for (std::size_t channel = 0; channel < volume.channels; ++channel)
    {
      const float * first = &all[(channel * m_Header.frames + number) * voxels];
      volume.values.insert(volume.values.end(), first, first + voxels);
    }
    return volume;
  }

private:
  /** A failure is kept too, so that a damaged file is not inflated again for each row. */
  const std::vector<float> &
  LoadAll()
  {
    const std::lock_guard lock(m_Mutex);
    if (m_Values.empty() && m_Failure.empty())
    {
      try
      {
        m_Values = ReadStack(m_Path, {}, true).values;
      }
      catch (const std::exception & error)
      {
        m_Failure = Explain(error);
      }
    }
    if (m_Values.size() != CountVoxels(m_Header.grid.size) * m_Header.frames * m_Header.channels)
    {
      Fail(m_Failure.empty() ? "the file changed while it was in use" : m_Failure);
    }
    return m_Values;
  }

  Path               m_Path;
  Stack              m_Header;
  std::mutex         m_Mutex;
  std::vector<float> m_Values;
  std::string        m_Failure;
};

class VolumeOfFile : public ImageProvider
{
public:
  VolumeOfFile(std::shared_ptr<VolumeFile> file, std::size_t number, bool isAlone)
    : m_File(std::move(file))
    , m_Number(number)
    , m_IsAlone(isAlone)
  {}

  ImageHeader
  GetHeader(const ReadOptions & options) const override
  {
    CheckOptions(options);
    const Stack volume = m_File->DescribeVolume();
    return { Reduce(volume, options).grid, volume.unit };
  }

  Raster
  Load(const ReadOptions & options) const override
  {
    CheckOptions(options);
    return Reduce(m_File->LoadVolume(m_Number), options);
  }

  std::string
  GetPath() const override
  {
    return m_File->GetPath().string();
  }

  std::string
  GetIdentity() const override
  {
    return Text(OpenImage(m_File->GetPath())->GetIdentity(), ',', m_Number);
  }

private:
  void
  CheckOptions(const ReadOptions & options) const
  {
    if (m_IsAlone && (options.frames.first > 0 || options.frames.IsWindow()))
    {
      Fail("with --frames the file is one dynamic scan, which is no cohort; give a table or a folder of scans");
    }
    if (options.suv || options.frames.IsWindow())
    {
      Fail("a volume of a cohort's 4D file has no body weight, dose or times of its own, which --suv and a window of "
           "--frames need; give each scan's own file");
    }
  }

  std::shared_ptr<VolumeFile> m_File;
  std::size_t                 m_Number;
  bool                        m_IsAlone;
};

Cohort
ListVolumes(const Path & path, bool isAlone)
{
  const auto file = Concerning(path.string(), [&] { return std::make_shared<VolumeFile>(path); });
  Cohort     volumes;
  for (std::size_t number = 0; number < file->CountVolumes(); ++number)
  {
    volumes.push_back({ Text(path.string(), ',', number + 1), std::make_shared<VolumeOfFile>(file, number, isAlone) });
  }
  return volumes;
}
} // namespace

Cohort
OpenVolumes(const Path & path)
{
  return ListVolumes(path, false);
}

Cohort
OpenLoneVolumes(const Path & path, Notes & notes)
{
  if (!EndsWithAny(path, { ".nii", ".nii.gz" }) || EndsWithAny(path, { "_pet.nii", "_pet.nii.gz" }) ||
      FindSibling(path, ".json"))
  {
    return {};
  }
  Cohort volumes = ListVolumes(path, true);
  if (volumes.size() == 1)
  {
    return {};
  }
  notes.push_back(Text("Each of the ",
                       volumes.size(),
                       " volumes of ",
                       path.string(),
                       " is taken for one person's scan. For labels or subjects, give a table and --images."));
  return volumes;
}
} // namespace itk::lot
