#include "io/DiskStorage.h"

#include "base/OptionKinds.h"
#include "embed/Hash.h"
#include "io/Archive.h"

#include <fstream>
#include <regex>

namespace itk::lot
{
namespace
{
struct Job
{
  Density    templateDensity;
  Density    target;
  MapOptions options;
  bool       usesTotals{};

  void
  Transfer(Archive & archive)
  {
    archive.Transfer("options", Declare(options));
    archive.Transfer("template", templateDensity);
    archive.Transfer("target", target);
    archive.Transfer("template/total", templateDensity.total);
    archive.Transfer("target/total", target.total);
    archive.Transfer("options", { FlagOption("use-total", "", usesTotals) });
  }

  TangentSpace
  MakeSpace() const
  {
    return { templateDensity, options, usesTotals };
  }
};

/** An entry is KEY.map: a checksum of the key and the field in 32 hexadecimal digits, and then the field. */
class MapCacheFolder : public MapCache
{
public:
  explicit MapCacheFolder(Path folder)
    : m_Folder(std::move(folder))
  {}

  std::optional<std::vector<float>>
  Find(const std::string & key) const override
  {
    std::ifstream         file(m_Folder / (key + ".map"), std::ios::binary | std::ios::ate);
    std::string           checksum(key.size(), '\0');
    const std::streamsize bytes = file.tellg() - static_cast<std::streamoff>(checksum.size());
    if (!file || bytes <= 0 || bytes % sizeof(float) != 0)
    {
      return std::nullopt;
    }
    std::vector<float> field(bytes / sizeof(float));
    file.seekg(0)
      .read(checksum.data(), static_cast<std::streamsize>(checksum.size()))
      .read(reinterpret_cast<char *>(field.data()), bytes);
    return file && checksum == Checksum(key, field) ? std::optional(std::move(field)) : std::nullopt;
  }

  void
  Keep(const std::string & key, const std::vector<float> & field) const override
  {
    // The checksum finds an entry that a power cut has damaged.
    WriteWithoutSync(
      m_Folder / (key + ".map"),
      { Checksum(key, field), { reinterpret_cast<const char *>(field.data()), field.size() * sizeof(float) } });
  }

  void
  Request(const TangentSpace & space, const Density & target) const override
  {
    const std::string key = MakeMapKey(space, target);
    if (!std::filesystem::exists(m_Folder / (key + ".map")))
    {
      Job job{ space.GetTemplate(), target, space.GetOptions(), space.HoldsTotals() };
      WriteFileWhole(m_Folder / (key + ".job"), [&](const Path & staged) {
        Archive::Write(staged, [&](Archive & archive) { job.Transfer(archive); });
      });
    }
  }

private:
  static std::string
  Checksum(const std::string & key, const std::vector<float> & field)
  {
    Hash hash;
    hash.Add(key.data(), key.size());
    hash.Add(field.data(), field.size() * sizeof(float));
    return hash.GetText();
  }

  Path m_Folder;
};

std::optional<Job>
ReadJob(const Path & path)
{
  Job job;
  try
  {
    Archive::Read(path, [&](Archive & archive) { job.Transfer(archive); });
  }
  catch (const std::exception &)
  {
    if (std::filesystem::exists(path))
    {
      throw;
    }
    return std::nullopt;
  }
  if (MakeMapKey(job.MakeSpace(), job.target) != path.stem())
  {
    Fail("the job is damaged, or comes from another version");
  }
  return job;
}
} // namespace

std::shared_ptr<const MapCache>
OpenMapCache(const Path & folder)
{
  Concerning("the cache", [&] { CheckOutputFile(folder / "entry"); });
  return std::make_shared<MapCacheFolder>(folder);
}

bool
IsCacheEntry(const Path & path)
{
  static const std::regex name(R"([0-9a-f]{32}\.(map|job))");
  return std::regex_match(path.filename().string(), name);
}

void
DoMapJobs(const std::vector<Path> & jobs, const Execution & execution)
{
  TangentSpace                           space;
  std::optional<TangentSpace::Logarithm> logarithm;
  for (const Path & path : jobs)
  {
    Concerning(path.string(), [&] {
      const std::optional<Job> job = ReadJob(path);
      if (!job)
      {
        return;
      }
      if (!logarithm || MakeMapKey(space, job->target) != path.stem())
      {
        space = job->MakeSpace();
        logarithm.emplace(space, execution);
      }
      MapCacheFolder(path.parent_path()).Keep(path.stem().string(), (*logarithm)(job->target, execution).values);
      std::filesystem::remove(path);
    });
  }
}
} // namespace itk::lot
