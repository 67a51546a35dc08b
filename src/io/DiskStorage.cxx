#include "io/DiskStorage.h"

#include "base/Error.h"
#include "io/output/SystemCalls.h"

#include <unistd.h>

namespace itk::lot
{
namespace
{
class TemporaryFile : public ScratchFile
{
public:
  TemporaryFile()
    : m_Folder(std::filesystem::temp_directory_path())
  {
    std::string name = (m_Folder / "itk-lot-XXXXXX").string();
    m_File = mkstemp(name.data());
    Check(m_File >= 0);
    unlink(name.c_str());
  }

  TemporaryFile(const TemporaryFile &) = delete;
  TemporaryFile &
  operator=(const TemporaryFile &) = delete;

  ~TemporaryFile() override
  {
    close(m_File);
  }

  void
  Write(std::size_t first, const std::vector<float> & values) override
  {
    Transfer(pwrite, reinterpret_cast<const char *>(values.data()), first, values.size());
  }

  void
  Read(std::size_t first, std::size_t count, float * values) const override
  {
    Transfer(pread, reinterpret_cast<char *>(values), first, count);
  }

private:
  template <typename TCall, typename TByte>
  void
  Transfer(TCall call, TByte * bytes, std::size_t first, std::size_t count) const
  {
    for (std::size_t done = 0; done < count * sizeof(float);)
    {
      const ssize_t moved =
        call(m_File, bytes + done, count * sizeof(float) - done, static_cast<off_t>(first * sizeof(float) + done));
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
           std::generic_category().message(errno),
           "); point TMPDIR at a disk with room, or raise --memory");
    }
  }

  Path m_Folder;
  int  m_File{};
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
