#ifndef itkLOTEmbeddingFilter_h
#define itkLOTEmbeddingFilter_h

#include "LinearOptimalTransportExport.h"
#include "itkImageSource.h"
#include "itkTransport/MapSummary.h"
#include "itkTransportScanPreparation.h"

namespace itk
{
namespace lot
{
/** EmbeddingRun is the compiled part of LOTEmbeddingFilter. */
class LinearOptimalTransport_EXPORT EmbeddingRun
{
public:
  EmbeddingRun();
  ~EmbeddingRun();

  /** Forgets the last run, and returns the grid of the next. The preparation and the template may be null. */
  Grid
  Plan(ProcessObject &                  filter,
       const TransportCohort &          cohort,
       const TransportScanPreparation * preparation,
       const DataObject *               templateImage);
  /** Embeds the cohort, and returns the template. */
  Raster
  Run(ProcessObject & filter, const EmbeddingOptions & options, bool delegates);

  unsigned int
  GetNumberOfRows() const;
  std::vector<std::string>
  GetNotes() const;
  MapImages
  GetMap(unsigned int row) const;
  std::vector<float>
  GetWeightedField(unsigned int row) const;
  Image<float, 2>::Pointer
  GetWeightedFields() const;
  double
  GetDistanceToTemplate(unsigned int row) const;
  std::vector<double>
  GetDistances(unsigned int row) const;
  std::vector<double>
  GetCoordinates(unsigned int row) const;
  void
  Write(ProcessObject & filter, const std::string & folder) const;

private:
  struct State;
  State &
  GetFinishedState(unsigned int row) const;

  std::unique_ptr<State> m_State;
};

/** Returns the number of values in an embedding vector at this template. */
LinearOptimalTransport_EXPORT std::size_t
CountEmbeddingValues(const DataObject * templateImage, const MapOptions & options);

/** Returns the image of each row of the matrix. The preparation may be null. */
LinearOptimalTransport_EXPORT TransportCohort::Pointer
InvertEmbedding(ProcessObject &                  filter,
                const Image<float, 2> *          matrix,
                const DataObject *               templateImage,
                const MapOptions &               options,
                const TransportScanPreparation * preparation);
} // namespace lot

/** \class LOTEmbeddingFilter
 * \brief Represents each image by its optimal transport map from one template.
 *
 * It takes a cohort, images added one by one, or both. With no template it finds their Wasserstein barycenter.
 * The output is the template. The embeddings are fetched by row, since together they may not fit in memory.
 *
 * \ingroup LinearOptimalTransport
 */
template <typename TImage, typename TOutputImage = Image<float, TImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT LOTEmbeddingFilter : public ImageSource<TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(LOTEmbeddingFilter);

  using Self = LOTEmbeddingFilter;
  using Superclass = ImageSource<TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using ImageType = TImage;
  using ScalarImageType = Image<float, TImage::ImageDimension>;
  using FieldType = lot::FieldImage<TImage::ImageDimension>;

  itkNewMacro(Self);
  itkTypeMacro(LOTEmbeddingFilter, ImageSource);

  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** Adds an image, whose row comes after the cohort's. */
  void
  AddImage(const ImageType * image)
  {
    this->ProcessObject::AddInput(const_cast<ImageType *>(image));
  }

  /** The template is optional. */
  itkSetInputMacro(TemplateImage, ImageType);
  itkGetInputMacro(TemplateImage, ImageType);

  /** The preparation is optional. */
  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** The options are those of OptimalTransportMapFilter, with "memory" and "cache". */
  itkTransportOptionsMacro(lot::EmbeddingOptions);
  itkTransportChoiceMacro(Solver, "solver");

  /** The reach is as for OptimalTransportMapFilter. Growth includes totals only if the preparation makes them
   * meaningful. */
  itkTransportNumberMacro(Reach, double, map.reach);

  /** Lets other processes compute the maps, as TransportMFAEstimator::SetDelegateMaps does. */
  itkSetMacro(DelegateMaps, bool);
  itkGetConstMacro(DelegateMaps, bool);
  itkBooleanMacro(DelegateMaps);

  unsigned int
  GetNumberOfEmbeddings() const
  {
    return m_Run.GetNumberOfRows();
  }

  /** Returns the map from the template to a row's image. */
  typename FieldType::Pointer
  GetEmbedding(unsigned int row) const;

  /** Returns the factor on each voxel of the template on the way to a row's image. It throws without a reach. */
  typename ScalarImageType::Pointer
  GetGrowth(unsigned int row) const
  {
    return lot::ToItkImage<ScalarImageType>(lot::RequireGrowth(m_Run.GetMap(row).growth));
  }

  /** Returns the mass that a row's image has out of the template's reach. It throws without a reach. */
  typename ScalarImageType::Pointer
  GetNewMass(unsigned int row) const
  {
    return lot::ToItkImage<ScalarImageType>(lot::RequireGrowth(m_Run.GetMap(row).newMass));
  }

  /** Returns a row's map times the root of the template's mass, one component after another. Euclidean distances
   * between these vectors are LOT distances. With a reach, a last component holds the growth. */
  std::vector<float>
  GetEmbeddingVector(unsigned int row) const
  {
    return m_Run.GetWeightedField(row);
  }

  /** Returns all the embedding vectors, one in each row of an image. */
  Image<float, 2>::Pointer
  GetEmbeddingMatrix() const
  {
    return m_Run.GetWeightedFields();
  }

  /** Returns the length of an embedding vector. It needs a template, but no update. */
  SizeValueType
  GetEmbeddingLength() const
  {
    return lot::CountEmbeddingValues(this->GetTemplateImage(), m_Options.map);
  }

  /** Returns the image that each row of such a matrix stands for, on the template's grid. It needs a template, but no
   * update. */
  TransportCohort::Pointer
  ComputeImages(const Image<float, 2> * matrix)
  {
    return lot::InvertEmbedding(*this, matrix, this->GetTemplateImage(), m_Options.map, this->GetPreparation());
  }

  /** Returns a row's coordinates along the cohort's principal components, at most 50, in physical units. */
  std::vector<double>
  GetCoordinates(unsigned int row) const
  {
    return m_Run.GetCoordinates(row);
  }

  double
  GetDistanceToTemplate(unsigned int row) const
  {
    return m_Run.GetDistanceToTemplate(row);
  }

  /** Returns the LOT distances from one row to all, in physical units. */
  std::vector<double>
  GetDistances(unsigned int row) const
  {
    return m_Run.GetDistances(row);
  }

  /** Returns what a user should know of the last run. */
  std::vector<std::string>
  GetNotes() const
  {
    return m_Run.GetNotes();
  }

  /** Writes the template, each row's field, embedding.csv and distances.csv to a new or empty folder. */
  void
  Write(const std::string & folder)
  {
    m_Run.Write(*this, folder);
  }

protected:
  LOTEmbeddingFilter() = default;
  ~LOTEmbeddingFilter() override = default;

  void
  GenerateOutputInformation() override;

  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override
  {
    lot::Fill(*this->GetOutput(), m_Run.Run(*this, m_Options, m_DelegateMaps).values);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::EmbeddingOptions m_Options;
  bool                  m_DelegateMaps{};
  lot::EmbeddingRun     m_Run;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkLOTEmbeddingFilter.hxx"
#endif

#endif
