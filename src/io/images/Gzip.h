#ifndef lot_io_images_Gzip_h
#define lot_io_images_Gzip_h

#include "base/Error.h"
#include "io/output/StagedOutput.h"

#include "itk_zlib.h"

#include <memory>

namespace itk::lot
{
/** zlib reads a file that is not compressed as it is. */
using GzipFile = std::unique_ptr<gzFile_s, int (*)(gzFile)>;

inline GzipFile
OpenGzip(const Path & path, const char * mode = "rb")
{
  GzipFile file(gzopen(path.string().c_str(), mode), gzclose);
  if (!file)
  {
    Fail("the file ", path.filename().string(), " cannot be opened");
  }
  return file;
}

/** Up to this many bytes from the start of a file, which may be compressed. */
inline std::string
ReadStart(const Path & path, unsigned int count)
{
  std::string bytes(count, '\0');
  bytes.resize(std::max(0, gzread(OpenGzip(path).get(), bytes.data(), count)));
  return bytes;
}
} // namespace itk::lot

#endif
