#include "io/DiskStorage.h"

#include "base/Error.h"
#include "io/output/SystemCalls.h"

namespace itk::lot
{
namespace
{
class TemporaryFile : public ScratchFile
{
public:
  TemporaryFile()
    : m_Folder(std::filesystem::temp_directory_path())
    , m_File(m_Folder)
  {
    Check(m_File.IsOpen());
  }

  void
  Write(std::size_t first, const std::vector<float> & values) override
  {
    Transfer(&VanishingFile::WriteSome, reinterpret_cast<const char *>(values.data()), first, values.size());
  }

  void
  Read(std::size_t first, std::size_t count, float * values) const override
  {
    Transfer(&VanishingFile::ReadSome, reinterpret_cast<char *>(values), first, count);
  }

private:
  template <typename TCall, typename TByte>
  void
  Transfer(TCall call, TByte * bytes, std::size_t first, std::size_t count) const
  {
    for (std::size_t done = 0; done < count * sizeof(float);)
    {
      const std::size_t moved =
        (m_File.*call)(first * sizeof(float) + done, bytes + done, count * sizeof(float) - done);
      Check(moved > 0);
      done += moved;
    }
  }

  void
  Check(bool succeeded) const
  {
    if (!succeeded)
    {
      Fail("a temporary file in ",
           m_Folder.string(),
           " failed (",
           DescribeSystemError(),
           "); point TMPDIR, or TMP on Windows, at a disk with room, or raise --memory");
    }
  }

  Path          m_Folder;
  VanishingFile m_File;
};
} // namespace

Storage
OpenStorage(const StorageOptions & options, bool delegates)
{
  ReserveStandardStreams();
  return { options.memory * 1e9,
           [] { return std::make_unique<TemporaryFile>(); },
           options.cache.empty() ? nullptr : OpenMapCache(options.cache),
           delegates && !options.cache.empty() };
}
} // namespace itk::lot
