#include "base/Error.h"
#include "io/ModelFile.h"
#include "io/Seal.h"
#include "model/Sampling.h"
#include "predict/Classifier.h"

#include "itkMacro.h"
#include "itk_H5Cpp.h"

#include <cstring>
#include <fstream>

#include <random>

// The seal stops damaged bytes before HDF5 sees them, so flipping bytes would test nothing past it. Each input is
// therefore also taken for a list of edits to a sound model's entries, which is then sealed again.
namespace itk::lot
{
namespace
{
void
Edit(H5::H5File & file, const std::string & name, std::uint8_t kind, std::uint8_t place, std::uint8_t choice)
{
  std::vector<double> values(1);
  if (const H5::DataSet set = file.openDataSet(name); set.getTypeClass() == H5T_FLOAT)
  {
    values.resize(set.getSpace().getSimpleExtentNpoints() + 1);
    set.read(values.data(), H5::PredType::NATIVE_DOUBLE);
    values.pop_back();
  }
  file.unlink(name);
  if (kind % 8 == 0)
  {
    const std::array  words{ "",      "auto",    "rigid", "moments", "kernel", "shared",
                             "edges", "tangent", "exact", "yes",     "2",      "100" };
    const std::string word = words.at(choice % words.size());
    const H5::StrType type(H5::PredType::C_S1, word.size() + 1);
    type.setCset(H5T_CSET_UTF8);
    file.createDataSet(name, type, H5::DataSpace()).write(word.c_str(), type);
    return;
  }
  const std::array<double, 12> numbers{ 0, 1, 2, 3, -1, 0.5, 7, 4096, 1e14, 1e30, -1e30, 1e-30 };
  values.resize(kind % 8 == 1 ? place : std::max<std::size_t>(1, values.size()));
  if (!values.empty())
  {
    values[place % values.size()] = numbers.at(choice % numbers.size());
  }
  const hsize_t     count = values.size();
  const H5::DataSet set = file.createDataSet(name, H5::PredType::NATIVE_DOUBLE, H5::DataSpace(1, &count));
  if (count > 0)
  {
    set.write(values.data(), H5::PredType::NATIVE_DOUBLE);
  }
}

void
ListEntries(const H5::Group & group, const std::string & prefix, std::vector<std::string> & names)
{
  for (hsize_t index = 0; index < group.getNumObjs(); ++index)
  {
    const std::string name = group.getObjnameByIdx(index);
    group.childObjType(name) == H5O_TYPE_GROUP ? ListEntries(group.openGroup(name), prefix + name + "/", names)
                                               : names.push_back(prefix + name);
  }
}

/** A model must be refused with one of the module's own errors, or be safe to use. */
void
Use(const Path & path)
{
  try
  {
    const auto model = ReadModel(path);
    Describe(*model);
    const Raster image = Decode(*model, Draw(*model, {}, "", 0), {}).image;
    Classifier(*model, {}, {}, {}).Classify(Scan{ "sample", HoldImage(image) }, {});
  }
  catch (const ExceptionObject &)
  {
    return;
  }
}
} // namespace
} // namespace itk::lot

extern "C" int
LLVMFuzzerTestOneInput(const std::uint8_t * bytes, std::size_t size)
{
  using namespace itk::lot;
  static const Path path = std::filesystem::temp_directory_path() / Text("itk-lot-fuzz-", std::random_device()());
  WriteBytes(path, { { reinterpret_cast<const char *>(bytes), size } });
  Use(path);

  std::filesystem::copy_file(LOT_TEST_DATA "/model-1.h5", path, std::filesystem::copy_options::overwrite_existing);
  {
    H5::H5File                      file(path.string(), H5F_ACC_RDWR);
    static std::vector<std::string> names;
    if (names.empty())
    {
      ListEntries(file, "", names);
    }
    for (std::size_t at = 0; at + 4 <= std::min<std::size_t>(size, 16); at += 4)
    {
      Edit(file, names[bytes[at] % names.size()], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
    }
  }
  Seal(path, 1);
  Use(path);
  std::filesystem::remove(path);
  return 0;
}
