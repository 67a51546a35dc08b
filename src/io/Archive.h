#ifndef lot_io_Archive_h
#define lot_io_Archive_h

#include "grid/Density.h"
#include "io/output/StagedOutput.h"
#include "itkTransport/Options.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace H5
{
class H5File;
}

namespace itk::lot
{
/** An HDF5 file that is being written or read. Each call works in either direction, so a layout is stated once.
 * Names are paths such as "planes/0/mean". */
class Archive
{
public:
  /** Bytes at the start of the file that HDF5 leaves to us. */
  static constexpr std::size_t UserBlock = 512;

  static void
  Write(const Path & path, const std::function<void(Archive &)> & transfer);
  static void
  Read(const Path & path, const std::function<void(Archive &)> & transfer);

  bool
  IsReading() const
  {
    return m_BytesLeft.has_value();
  }

  /** The shape, slowest axis first, only informs other programs. Reading takes any. */
  void
  Transfer(const std::string & name, std::vector<float> & values, const std::vector<std::size_t> & shape = {});
  void
  Transfer(const std::string & name, std::vector<double> & values, const std::vector<std::size_t> & shape = {});
  void
  Transfer(const std::string & name, double * values, std::size_t count);
  void
  Transfer(const std::string & name, double & value)
  {
    Transfer(name, &value, 1);
  }
  void
  Transfer(const std::string & name, std::size_t & value);
  void
  Transfer(const std::string & name, std::vector<std::size_t> & values);
  void
  Transfer(const std::string & name, std::string & text);
  /** An option that is newer than the file keeps its value. */
  void
  Transfer(const std::string & name, const std::vector<Option> & options);
  void
  Transfer(const std::string & name, Grid & grid);
  void
  Transfer(const std::string & name, Density & density);

  /** Transfers the number of items as name/count, and each item under name/INDEX. */
  template <typename T, typename TTransfer>
  void
  TransferEach(const std::string & name, std::vector<T> & items, const TTransfer & transfer)
  {
    std::size_t count = items.size();
    Transfer(name + "/count", count);
    for (std::size_t index = 0; index < count; ++index)
    {
      // Growing one at a time keeps a false count from taking memory.
      transfer(name + "/" + std::to_string(index), IsReading() ? items.emplace_back() : items[index]);
    }
  }

private:
  Archive(H5::H5File & file, std::optional<std::uintmax_t> bytesLeft)
    : m_File(file)
    , m_BytesLeft(bytesLeft)
  {}

  template <typename T>
  void
  TransferArray(const std::string & name, std::vector<T> & values, const std::vector<std::size_t> & shape);
  void
  Spend(const std::string & name, std::uintmax_t count, std::size_t size);

  H5::H5File & m_File;
  /** When reading: nothing is compressed, so the data cannot exceed the file. */
  std::optional<std::uintmax_t> m_BytesLeft;
};

/** The shape of an image on the grid, after any leading axes. */
std::vector<std::size_t>
ArrayShape(const Grid & grid, std::vector<std::size_t> leading = {});
} // namespace itk::lot

#endif
