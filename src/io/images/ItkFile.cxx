#include "io/images/Stack.h"

#include "io/LibraryLock.h"
#include "io/images/Formats.h"
#include "io/images/Gzip.h"
#include "io/images/Space.h"
#include "io/images/Voxels.h"

#include "itkIOCommon.h"
#include "itkMetaDataObject.h"

namespace itk::lot
{
namespace
{
Converter
FindConverter(IOComponentEnum type)
{
  switch (type)
  {
    case IOComponentEnum::UCHAR:
      return AppendVoxels<unsigned char>;
    case IOComponentEnum::CHAR:
      return AppendVoxels<signed char>;
    case IOComponentEnum::USHORT:
      return AppendVoxels<unsigned short>;
    case IOComponentEnum::SHORT:
      return AppendVoxels<short>;
    case IOComponentEnum::UINT:
      return AppendVoxels<unsigned int>;
    case IOComponentEnum::INT:
      return AppendVoxels<int>;
    case IOComponentEnum::ULONG:
      return AppendVoxels<unsigned long>;
    case IOComponentEnum::LONG:
      return AppendVoxels<long>;
    case IOComponentEnum::ULONGLONG:
      return AppendVoxels<unsigned long long>;
    case IOComponentEnum::LONGLONG:
      return AppendVoxels<long long>;
    case IOComponentEnum::FLOAT:
      return AppendVoxels<float>;
    case IOComponentEnum::DOUBLE:
      return AppendVoxels<double>;
    default:
      Fail("the voxels are of an unknown type");
  }
}

Grid
ReadGrid(const ImageIOBase & io)
{
  Grid               grid{ io.GetNumberOfDimensions() > 2 ? 3U : 2U };
  const unsigned int axes = std::min(3U, io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < axes; ++axis)
  {
    grid.size[axis] = io.GetDimensions(axis);
    grid.spacing[axis] = std::abs(io.GetSpacing(axis));
    grid.origin[axis] = io.GetOrigin(axis);
    for (unsigned int row = 0; row < axes; ++row)
    {
      grid.direction[row][axis] = std::copysign(1.0, io.GetSpacing(axis)) * io.GetDirection(axis)[row];
    }
  }
  return grid;
}

/** Empty if the header has no such entry. */
std::string
GetText(const ImageIOBase & io, const std::string & key)
{
  std::string text;
  ExposeMetaData(io.GetMetaDataDictionary(), key, text);
  return text;
}

/** Applies what the header says and ITK only passes on. */
void
Interpret(const ImageIOBase & io, Stack & stack)
{
  const std::string format = io.GetNameOfClass();
  stack.field.type = GetText(io, FieldTypeKey);
  if (format == "MetaImageIO")
  {
    const double unit = ToMillimetres(GetText(io, ITK_VoxelUnits));
    stack.field.toWorld = Scaling({ unit, unit, unit }).linear;
    for (std::size_t axis = 0; axis < stack.grid.dimension; ++axis)
    {
      stack.grid.spacing[axis] *= unit;
      stack.grid.origin[axis] *= unit;
    }
  }
  // MINC's world is RAS, and ITK 5 passes it on as if it were LPS.
  if (format == "MINCImageIO" && stack.grid.dimension == 3)
  {
    stack.grid = Move(stack.grid, FlipRas());
    stack.field.toWorld = FlipRas().linear;
  }
  // It gives the frames of a MINC file as components.
  if (format == "MINCImageIO" && io.GetMetaDataDictionary().HasKey("tstart"))
  {
    std::swap(stack.frames, stack.channels);
  }
}

/** Some formats' readers stop silently at the end of a truncated file. Then the last byte keeps whatever it was. */
std::vector<char>
ReadBytes(ImageIOBase & io)
{
  ImageIORegion whole(io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    whole.SetSize(axis, io.GetDimensions(axis));
  }
  std::vector<char> bytes(io.GetImageSizeInBytes());
  // Two bytes are tested, so a whole file can match two marks by chance, but not three.
  for (const char mark : { 'Z', 'e', '7' })
  {
    std::fill(bytes.end() - io.GetComponentSize(), bytes.end(), mark);
    io.SetIORegion(whole);
    try
    {
      io.Read(bytes.data());
    }
    catch (const ExceptionObject &)
    {
      // This reader blames whichever system error came last.
      if (std::string(io.GetNameOfClass()) == "MetaImageIO")
      {
        Fail("the file with its voxels is missing, cut short or damaged; copy it again");
      }
      throw;
    }
    // Swapping bytes may have moved the last to the start of its number.
    if (bytes.back() != mark && *(bytes.end() - io.GetComponentSize()) != mark)
    {
      return bytes;
    }
    io.ReadImageInformation();
  }
  Fail(CutShort);
}
} // namespace

void
RefuseFormat(const Path & path)
{
  constexpr unsigned int magicLength = 12;
  std::string            start = ReadStart(path, magicLength);
  start.resize(magicLength);
  if (start.compare(4, 3, "n+2") == 0 || start.compare(4, 3, "ni2") == 0)
  {
    // As a std::string, the other program's flag is not taken for one of ours.
    const std::string command = "nib-convert --image-type Nifti1Image IN OUT.nii";
    Fail("this is NIfTI-2, which ITK cannot read; convert it with nibabel: ", command);
  }
  if (start.starts_with("MATRIX"))
  {
    Fail("this is ECAT, which ITK cannot read; convert it to NIfTI with dcm2niix or ecatpet2bids");
  }
  Fail("this is damaged, or is not an image that ITK can read");
}

Stack
ReadWithItk(const Path & path, bool withVoxels)
{
  const auto                 lock = LockFileLibraries();
  const ImageIOBase::Pointer io = FindFormat(path, false);
  if (!io)
  {
    RefuseFormat(path);
  }
  io->SetFileName(path.string());
  io->ReadImageInformation();
  for (unsigned int axis = 4; axis < io->GetNumberOfDimensions(); ++axis)
  {
    if (io->GetDimensions(axis) > 1)
    {
      Fail("the image is ", io->GetNumberOfDimensions(), "D, but it must be 2D, 3D, or 3D with frames");
    }
  }

  Stack stack;
  stack.grid = ReadGrid(*io);
  stack.frames = io->GetNumberOfDimensions() > 3 ? io->GetDimensions(3) : 1;
  stack.channels = io->GetNumberOfComponents();
  stack.isPicture = io->GetPixelType() == IOPixelEnum::RGB || io->GetPixelType() == IOPixelEnum::RGBA ||
                    std::string(io->GetNameOfClass()) == "PNGImageIO";
  Interpret(*io, stack);
  CheckSize(stack);
  if (withVoxels)
  {
    const Converter         append = FindConverter(io->GetComponentType());
    const std::vector<char> bytes = ReadBytes(*io);
    const std::size_t       components = io->GetNumberOfComponents();
    for (std::size_t component = 0; component < components; ++component)
    {
      append(&bytes[component * io->GetComponentSize()], io->GetImageSizeInPixels(), { components }, stack);
    }
  }
  return stack;
}
} // namespace itk::lot
