#include "io/Archive.h"

#include "base/Error.h"
#include "grid/Geometry.h"
#include "io/LibraryLock.h"

#include "itk_H5Cpp.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
void
Guarded(const std::string & failure, const std::function<void()> & work)
{
  const auto lock = LockFileLibraries();
  H5::Exception::dontPrint();
  try
  {
    work();
  }
  catch (const H5::Exception & error)
  {
    Fail(failure, " (", error.getDetailMsg(), ")");
  }
}

void
WriteDataSet(H5::H5File &          file,
             const std::string &   name,
             const H5::DataType &  type,
             const H5::DataSpace & space,
             const void *          data)
{
  // With no times in it, the same model is the same file.
  const H5::DSetCreatPropList creation;
  H5Pset_obj_track_times(creation.getId(), false);
  const H5::LinkCreatPropList links;
  H5Pset_create_intermediate_group(links.getId(), 1);
  const H5::DataSet set = file.createDataSet(name, type, space, creation, H5::DSetAccPropList::DEFAULT, links);
  if (space.getSimpleExtentNpoints() > 0)
  {
    set.write(data, type);
  }
}

std::size_t
ToWhole(const std::string & name, double number)
{
  if (number < 0 || number > 1e15 || number != std::floor(number))
  {
    Fail("the entry ", name, " must be a whole number");
  }
  return static_cast<std::size_t>(number);
}

H5::DataSet
OpenDataSet(H5::H5File & file, const std::string & name)
{
  try
  {
    return file.openDataSet(name);
  }
  catch (const H5::Exception &)
  {
    Fail("the entry ", name, " is missing");
  }
}
} // namespace

void
Archive::Write(const Path & path, const std::function<void(Archive &)> & transfer)
{
  Guarded("the file could not be made", [&] {
    // HDF5 can crash when a disk fills, so the file is made in memory.
    const H5::FileAccPropList access;
    access.setCore(1 << 20, false);
    H5::H5File file(path.string(), H5F_ACC_TRUNC, H5::FileCreatPropList::DEFAULT, access);
    Archive    archive(file, std::nullopt);
    transfer(archive);
    file.flush(H5F_SCOPE_GLOBAL);
    void * memory = nullptr;
    file.getVFDHandle(&memory);
    const std::string_view image(*static_cast<const char **>(memory), H5Fget_file_image(file.getId(), nullptr, 0));
    WriteBytes(path, { std::string(UserBlock, '\0'), image });
  });
}

void
Archive::Read(const Path & path, const std::function<void(Archive &)> & transfer)
{
  Guarded("the file is damaged", [&] {
    // Our files never change in place, so they need no lock, which many network file systems would refuse.
    const H5::FileAccPropList access;
    H5Pset_file_locking(access.getId(), false, true);
    H5::H5File file(path.string(), H5F_ACC_RDONLY, H5::FileCreatPropList::DEFAULT, access);
    Archive    archive(file, std::filesystem::file_size(path));
    transfer(archive);
  });
}

void
Archive::Spend(const std::string & name, std::uintmax_t count, std::size_t size)
{
  if (count > *m_BytesLeft / size)
  {
    Fail("the entry ", name, " claims more data than the file holds");
  }
  *m_BytesLeft -= count * size;
}

template <typename T>
void
Archive::TransferArray(const std::string & name, std::vector<T> & values, const std::vector<std::size_t> & shape)
{
  const H5::PredType & type = std::is_same_v<T, float> ? H5::PredType::NATIVE_FLOAT : H5::PredType::NATIVE_DOUBLE;
  if (!IsReading())
  {
    const auto sides = shape.empty() || values.empty() ? std::vector<hsize_t>{ values.size() }
                                                       : std::vector<hsize_t>(shape.begin(), shape.end());
    WriteDataSet(m_File, name, type, H5::DataSpace(static_cast<int>(sides.size()), sides.data()), values.data());
    return;
  }
  const H5::DataSet set = OpenDataSet(m_File, name);
  const auto        count = static_cast<std::uintmax_t>(set.getSpace().getSimpleExtentNpoints());
  Spend(name, count, sizeof(T));
  values.resize(count);
  if (count > 0)
  {
    set.read(values.data(), type);
  }
  int finite = 1;
  for (const T value : values)
  {
    finite &= static_cast<int>(std::isfinite(value));
  }
  if (finite == 0)
  {
    Fail("the entry ", name, " holds a value that is not finite");
  }
}

void
Archive::Transfer(const std::string & name, std::vector<float> & values, const std::vector<std::size_t> & shape)
{
  TransferArray(name, values, shape);
}

void
Archive::Transfer(const std::string & name, std::vector<double> & values, const std::vector<std::size_t> & shape)
{
  TransferArray(name, values, shape);
}

void
Archive::Transfer(const std::string & name, double * values, std::size_t count)
{
  std::vector<double> array(values, values + count);
  Transfer(name, array);
  if (array.size() != count)
  {
    Fail("the entry ", name, " has ", array.size(), " values, but it must have ", count);
  }
  if (IsReading())
  {
    std::ranges::copy(array, values);
  }
}

void
Archive::Transfer(const std::string & name, std::vector<std::size_t> & values)
{
  std::vector<double> numbers(values.begin(), values.end());
  Transfer(name, numbers);
  if (IsReading())
  {
    values.resize(numbers.size());
    std::ranges::transform(numbers, values.begin(), [&](double number) { return ToWhole(name, number); });
  }
}

void
Archive::Transfer(const std::string & name, std::size_t & value)
{
  auto number = static_cast<double>(value);
  Transfer(name, number);
  if (IsReading())
  {
    value = ToWhole(name, number);
  }
}

void
Archive::Transfer(const std::string & name, std::string & text)
{
  const auto typeOfSize = [](std::size_t size) {
    const H5::StrType type(H5::PredType::C_S1, size);
    type.setCset(H5T_CSET_UTF8);
    return type;
  };
  if (!IsReading())
  {
    WriteDataSet(m_File, name, typeOfSize(text.size() + 1), H5::DataSpace(), text.c_str());
    return;
  }
  const H5::DataSet set = OpenDataSet(m_File, name);
  if (set.getSpace().getSimpleExtentNpoints() != 1)
  {
    Fail("the entry ", name, " must be one text");
  }
  const std::size_t size = set.getDataType().getSize();
  Spend(name, size, 1);
  std::vector<char> characters(size + 1);
  set.read(characters.data(), typeOfSize(size));
  text = characters.data();
}

void
Archive::Transfer(const std::string & name, const std::vector<Option> & options)
{
  for (const Option & option : KeepThoseAffectingResults(options))
  {
    if (IsReading() && !m_File.nameExists(name + "/" + option.name))
    {
      continue;
    }
    std::string text = option.get();
    Transfer(name + "/" + option.name, text);
    if (IsReading())
    {
      option.set(text);
    }
  }
}

void
Archive::Transfer(const std::string & name, Grid & grid)
{
  std::size_t dimension = grid.dimension;
  Transfer(name + "/dimension", dimension);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    Transfer(Text(name, "/size/", axis), grid.size[axis]);
    Transfer(Text(name, "/direction/", axis), grid.direction[axis].data(), 3);
  }
  Transfer(name + "/spacing", grid.spacing.data(), 3);
  Transfer(name + "/origin", grid.origin.data(), 3);
  if (IsReading())
  {
    grid.dimension = dimension == 2 ? 2 : 3;
    if (dimension != grid.dimension || (dimension == 2 && grid.size[2] != 1) || !HasRightAngles(grid))
    {
      Fail("the entry ", name, " is not a grid");
    }
    CheckGrid(grid);
  }
}

std::vector<std::size_t>
ArrayShape(const Grid & grid, std::vector<std::size_t> leading)
{
  leading.insert(leading.end(), grid.size.rend() - grid.dimension, grid.size.rend());
  return leading;
}

void
Archive::Transfer(const std::string & name, Density & density)
{
  Transfer(name + "/grid", density.grid);
  Transfer(name + "/mass", density.mass, ArrayShape(density.grid));
}
} // namespace itk::lot
