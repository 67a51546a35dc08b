#include "itkTransportNativeResampler.h"

#include "base/Error.h"
#include "grid/Resample.h"
#include "io/TransformFile.h"
#include "io/images/ImageFile.h"
#include "io/images/Voxels.h"
#include "itk/ImageInMemory.h"
#include "predict/Model.h"
#include "prepare/StandardSpace.h"

#include <algorithm>

namespace itk
{
namespace
{
/** Any frame or channel will do, since only the grid is needed. */
lot::Grid
FindOwnGrid(const lot::Scan & scan)
{
  lot::ReadOptions first;
  first.frames = { 1, 1 };
  first.channel = 1;
  const lot::Grid grid = scan.image->GetHeader(first).grid;
  lot::CheckGrid(grid);
  return grid;
}

void
RequireScanDimension(const std::string & name, unsigned int dimension, const lot::Grid & scanGrid)
{
  if (dimension != scanGrid.dimension)
  {
    lot::Fail(name, " is ", dimension, "D, but the scan is ", scanGrid.dimension, "D");
  }
}
} // namespace

TransportNativeResampler::TransportNativeResampler()
{
  this->AddRequiredInputName("Scan", 0);
}

lot::LabelImage
TransportNativeResampler::LoadInputImage() const
{
  const DataObject * image = this->GetImage();
  if ((image == nullptr) == m_ImageFileName.empty())
  {
    lot::Fail("give the image of the common space or its file, but not both");
  }
  if (image == nullptr && m_MoveLabels)
  {
    return lot::ReadLabels(m_ImageFileName);
  }
  if (const auto * plane = dynamic_cast<const Image<double, 2> *>(image))
  {
    return lot::ToLabelImage(*plane);
  }
  if (const auto * volume = dynamic_cast<const Image<double, 3> *>(image))
  {
    return lot::ToLabelImage(*volume);
  }
  const lot::Raster raster = image == nullptr ? lot::ReadImage(m_ImageFileName) : lot::RasterOfImage(*image);
  const auto        isInexact = [](float label) { return std::abs(label) >= lot::FirstInexactLabel; };
  if (m_MoveLabels && std::ranges::any_of(raster.values, isInexact))
  {
    lot::Fail("labels of 2^24 or more are kept apart only in a file, or in an image of doubles");
  }
  return { raster.grid, { raster.values.begin(), raster.values.end() } };
}

void
TransportNativeResampler::GenerateData()
{
  m_Result = {};
  const TransportMFAModel * model = this->GetModel();
  if ((model == nullptr) == m_TransformFileName.empty())
  {
    lot::Fail("give a transform or a model, but not both");
  }
  const auto cohort = lot::AsCohort(this->GetScan());
  if (cohort->GetNumberOfRows() != 1)
  {
    lot::Fail("give one scan, not a cohort of ", cohort->GetNumberOfRows());
  }
  const lot::Scan &     scan = cohort->GetScans()[0];
  const lot::Grid       grid = lot::Concerning(scan.Where(), [&] { return FindOwnGrid(scan); });
  const lot::LabelImage image = this->LoadInputImage();
  const std::string     name = m_ImageFileName.empty() ? "the image" : m_ImageFileName;
  RequireScanDimension(name, image.grid.dimension, grid);

  lot::Affine motion;
  m_Notes.clear();
  if (model != nullptr)
  {
    const lot::Model & state = *model->GetState();
    lot::Concerning(name, [&] { lot::RequireKnownSpace(state.preparation, image.grid); });
    const lot::PreparedScan prepared =
      lot::Concerning(scan.Where(), [&] { return lot::Prepare(state.preparation, scan, lot::Execution(*this)); });
    motion = prepared.placement.motion;
    for (const std::string & flag : lot::FlagPreparation(state.preparation, prepared, state.meanSpace.GetTemplate()))
    {
      m_Notes.push_back(lot::Text(scan.Where(), ": ", flag, '.'));
    }
  }
  else
  {
    const lot::ScanTransform transform = lot::ReadTransform(m_TransformFileName);
    RequireScanDimension(m_TransformFileName, transform.dimension, grid);
    if (transform.onlyGrid && !lot::IsSameGrid(image.grid, *transform.onlyGrid))
    {
      lot::Fail(name,
                ": its space is unknown, since the scans were registered to one of themselves; prepare them with "
                "--space, or give an image on the grid of those that prepare wrote");
    }
    motion = lot::Invert(transform.toScan);
  }
  if (m_MoveLabels)
  {
    m_Result = lot::ResampleLabels(image, grid, motion);
  }
  else
  {
    m_Result = lot::ResampleValues(image, grid, motion);
  }
}

const lot::LabelImage &
TransportNativeResampler::GetLastResult() const
{
  if (m_Result.values.empty())
  {
    lot::Fail("there is no result yet; call Update() first");
  }
  return m_Result;
}

unsigned int
TransportNativeResampler::GetImageDimension() const
{
  return this->GetLastResult().grid.dimension;
}

Image<double, 2>::Pointer
TransportNativeResampler::GetResult2D() const
{
  return lot::ToItkLabels<Image<double, 2>>(this->GetLastResult());
}

Image<double, 3>::Pointer
TransportNativeResampler::GetResult3D() const
{
  return lot::ToItkLabels<Image<double, 3>>(this->GetLastResult());
}

void
TransportNativeResampler::Write(const std::string & path) const
{
  const lot::LabelImage & result = this->GetLastResult();
  if (m_MoveLabels)
  {
    lot::WriteLabels(result, path);
  }
  else
  {
    lot::WriteImage({ result.grid, std::vector<float>(result.values.begin(), result.values.end()) }, path);
  }
}

void
TransportNativeResampler::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "ImageFileName: " << m_ImageFileName << '\n';
  os << indent << "TransformFileName: " << m_TransformFileName << '\n';
  os << indent << "MoveLabels: " << m_MoveLabels << '\n';
}
} // namespace itk
