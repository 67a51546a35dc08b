#include "io/Stack.h"

#include "io/Formats.h"
#include "io/LibraryLock.h"
#include "io/Voxels.h"
#include "transport/Error.h"
#include "transport/Geometry.h"


#include "itk_zlib.h"


namespace itk::lot
{
namespace
{
[[noreturn]] void
RefuseFormat(const Path & path)
{
  std::string                                      start(12, '\0');
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.string().c_str(), "rb"), gzclose);
  if (!file)
  {
    Fail("the file cannot be opened");
  }
  gzread(file.get(), start.data(), static_cast<unsigned int>(start.size()));
  if (start.compare(4, 3, "n+2") == 0 || start.compare(4, 3, "ni2") == 0)
  {
    Fail("this is NIfTI-2, which ITK cannot read; convert it with nibabel: nib-convert --image-type Nifti1Image IN "
         "OUT.nii");
  }
  if (start.rfind("MATRIX", 0) == 0)
  {
    Fail("this is ECAT, which ITK cannot read; convert it to NIfTI with dcm2niix or ecatpet2bids");
  }
  Fail("this is damaged, or is not an image that ITK can read");
}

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
  // MINC's world is RAS, and ITK 5 passes it on as if it were LPS.
  const bool isRas = std::string(io.GetNameOfClass()) == "MINCImageIO" && grid.dimension == 3;
  return isRas ? Move(grid, { { { { -1, 0, 0 }, { 0, -1, 0 }, { 0, 0, 1 } } }, {} }) : grid;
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
    io.Read(bytes.data());
    // Swapping bytes may have moved the last to the start of its number.
    if (bytes.back() != mark && *(bytes.end() - io.GetComponentSize()) != mark)
    {
      return bytes;
    }
    io.ReadImageInformation();
  }
  Fail("the file is cut short or damaged; copy it again");
}
} // namespace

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
  CheckSize(stack);
  if (withVoxels)
  {
    const Converter         append = FindConverter(io->GetComponentType());
    const std::vector<char> bytes = ReadBytes(*io);
    for (std::size_t channel = 0; channel < stack.channels; ++channel)
    {
      append(&bytes[channel * io->GetComponentSize()],
             CountVoxels(stack.grid.size) * stack.frames,
             { stack.channels },
             stack.values);
    }
  }
  return stack;
}
} // namespace itk::lot
