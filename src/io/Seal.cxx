#include "io/Seal.h"

#include "base/Error.h"
#include "embed/Hash.h"
#include "io/Archive.h"

#include <cstring>
#include <fstream>

namespace itk::lot
{
namespace
{
const char * const Signature = "LinearOptimalTransport model\n";

std::string
MakeSeal(const Path & path, unsigned int version)
{
  std::ifstream file(path, std::ios::binary);
  file.seekg(Archive::UserBlock);
  Hash              hash;
  std::vector<char> block(1 << 18);
  while (file.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0)
  {
    hash.Add(block.data(), file.gcount());
  }
  std::string seal = Text(
    Signature, "version ", version, "\nbytes ", std::filesystem::file_size(path), "\nxxh128 ", hash.GetText(), '\n');
  seal.resize(Archive::UserBlock);
  return seal;
}
} // namespace

void
Seal(const Path & path, unsigned int version)
{
  const std::string seal = MakeSeal(path, version);
  std::fstream      file(path, std::ios::binary | std::ios::in | std::ios::out);
  file << seal;
  file.close();
  if (!file)
  {
    Fail("the file could not be written; is the disk full?");
  }
}

bool
HasSeal(const Path & path)
{
  std::string start(std::strlen(Signature), '\0');
  return std::filesystem::is_regular_file(path) &&
         std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size())) &&
         start == Signature;
}

unsigned int
CheckSeal(const Path & path, unsigned int newestVersion)
{
  std::ifstream file(path, std::ios::binary);
  if (!std::filesystem::is_regular_file(path) || !file)
  {
    Fail("there is no such file, or it cannot be opened");
  }
  std::string seal(Archive::UserBlock, '\0');
  file.read(seal.data(), Archive::UserBlock);
  if (!seal.starts_with(Signature))
  {
    Fail("this is not a model file; itk-lot fit makes one");
  }
  std::istringstream words(seal.substr(seal.find('\n')));
  std::string        key;
  unsigned int       version = 0;
  std::uintmax_t     bytes = 0;
  words >> key >> version >> key >> bytes;
  if (version > newestVersion)
  {
    Fail("the model has format version ",
         version,
         ", but this release reads up to ",
         newestVersion,
         "; upgrade LinearOptimalTransport");
  }
  if (std::filesystem::file_size(path) < bytes)
  {
    Fail(
      "the model is cut short: it has ", std::filesystem::file_size(path), " of its ", bytes, " bytes; copy it again");
  }
  if (version == 0 || seal != MakeSeal(path, version))
  {
    Fail("the model's checksum does not match, so it was damaged or altered; copy or fit it again");
  }
  return version;
}
} // namespace itk::lot
