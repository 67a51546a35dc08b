#include "itkLOTEmbeddingFilter.h"

#include "base/Error.h"
#include "embed/Embedding.h"
#include "io/DiskStorage.h"
#include "io/MapFiles.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"
#include "itk/ImageInMemory.h"
#include "itk/WritingProgress.h"
#include "statistics/Ppca.h"

#include <algorithm>
#include <optional>

namespace itk::lot
{
namespace
{
Density
ToTemplateDensity(const DataObject * image)
{
  return Concerning("the template", [&] { return ToDensity(KeepImage(image)->Load({})); });
}
} // namespace

struct EmbeddingRun::State
{
  Cohort                   cohort;
  Notes                    notes;
  FittedPreparation        fitted;
  DataObject::ConstPointer templateImage;
  std::optional<Embedding> embedding;
  /** The coordinates are found on first use, as is the embedding's Gram matrix when a template is given. */
  std::optional<MatrixXd> coordinates;

  const MatrixXd &
  GetGram()
  {
    if (embedding->gram.size() == 0)
    {
      embedding->gram = ComputeGram(embedding->vectors, embedding->space.GetWeights(), Execution::WithDefaultThreads());
    }
    return embedding->gram;
  }
};

EmbeddingRun::EmbeddingRun()
  : m_State(std::make_unique<State>())
{}

EmbeddingRun::~EmbeddingRun() = default;

Grid
EmbeddingRun::Plan(ProcessObject &                  filter,
                   const TransportCohort &          cohort,
                   const TransportScanPreparation * preparation,
                   const DataObject *               templateImage)
{
  // ITK resets these only when it comes to the data.
  filter.SetAbortGenerateData(false);
  filter.UpdateProgress(0);
  State & state = *m_State = { cohort.GetScans(), cohort.GetNotes(), {}, templateImage, {}, {} };
  state.fitted = FitPreparation(
    state.cohort, TransportScanPreparation::GetSetup(preparation), state.notes, Execution(filter).Stage(0, 0));
  return templateImage != nullptr ? GridOfImage(*templateImage) : state.fitted.preparation.grid;
}

Raster
EmbeddingRun::Run(ProcessObject & filter, const EmbeddingOptions & options, bool delegates)
{
  Validate(options);
  constexpr std::size_t heldVectors = 4;
  const Execution       execution(filter);
  const MapStore        store(m_State->cohort,
                              m_State->fitted,
                              OpenStorage(options.storage, delegates),
                              heldVectors * CountChannels(options.map, m_State->fitted.preparation.grid),
                              m_State->notes,
                              execution.Stage(0, 0.1));
  if (m_State->templateImage)
  {
    const TangentSpace space(
      ToTemplateDensity(m_State->templateImage), options.map, store.GetPreparation().UsesTotals());
    m_State->embedding = { space,
                           store.ComputeMaps(space, AllRows(store.GetNumberOfRows()), execution.Stage(0.1, 1)),
                           {} };
  }
  else
  {
    m_State->embedding = EmbedAtBarycenter(store, options.map, execution.Stage(0.1, 1));
  }
  execution.Report(1);
  return ToImage(m_State->embedding->space.GetTemplate());
}

unsigned int
EmbeddingRun::GetNumberOfRows() const
{
  return m_State->embedding ? static_cast<unsigned int>(m_State->cohort.size()) : 0;
}

std::vector<std::string>
EmbeddingRun::GetNotes() const
{
  return m_State->notes;
}

EmbeddingRun::State &
EmbeddingRun::GetFinishedState(unsigned int row) const
{
  if (row >= GetNumberOfRows())
  {
    Fail("there is no embedding ", row, " among ", GetNumberOfRows(), "; has the filter been updated?");
  }
  return *m_State;
}

MapImages
EmbeddingRun::GetMap(unsigned int row) const
{
  const Embedding & embedding = *GetFinishedState(row).embedding;
  return embedding.space.ToMap({ embedding.vectors.Read(row) });
}

std::vector<float>
EmbeddingRun::GetWeightedField(unsigned int row) const
{
  const Embedding & embedding = *GetFinishedState(row).embedding;
  return embedding.space.ToEuclidean({ embedding.vectors.Read(row) });
}

Image<float, 2>::Pointer
EmbeddingRun::GetWeightedFields() const
{
  const std::size_t length = GetFinishedState(0).embedding->vectors.GetLength();
  auto              matrix = Image<float, 2>::New();
  matrix->SetRegions(Size<2>{ length, GetNumberOfRows() });
  matrix->Allocate();
  for (unsigned int row = 0; row < GetNumberOfRows(); ++row)
  {
    std::copy_n(GetWeightedField(row).data(), length, matrix->GetBufferPointer() + row * length);
  }
  return matrix;
}

double
EmbeddingRun::GetDistanceToTemplate(unsigned int row) const
{
  return std::sqrt(GetFinishedState(row).GetGram()(row, row));
}

std::vector<double>
EmbeddingRun::GetDistances(unsigned int row) const
{
  const MatrixXd & gram = GetFinishedState(row).GetGram();
  return ToStd(((gram.diagonal() - 2 * gram.col(row)).array() + gram(row, row)).max(0.0).sqrt());
}

std::vector<double>
EmbeddingRun::GetCoordinates(unsigned int row) const
{
  State & state = GetFinishedState(row);
  if (!state.coordinates)
  {
    const Embedding & embedding = *state.embedding;
    state.coordinates =
      Centre(state.GetGram()) *
      FitPpca(state.GetGram(), 50, embedding.space.CountDimensions(), embedding.space.GetResolution()).coefficients;
  }
  return ToStd(state.coordinates->row(row));
}

void
EmbeddingRun::Write(ProcessObject & filter, const std::string & folder) const
{
  const Embedding &        embedding = *GetFinishedState(0).embedding;
  const Cohort &           cohort = m_State->cohort;
  const Execution          execution = RestartProgress(filter);
  const unsigned int       rows = GetNumberOfRows();
  std::vector<std::string> headers{ "path", "label", "field", "distance_to_template" };
  for (std::size_t component = 1; component <= GetCoordinates(0).size(); ++component)
  {
    headers.push_back(Text("pc_", component));
  }
  if (embedding.space.HasGrowth())
  {
    headers.insert(headers.end(), { "growth", "new" });
  }
  std::vector<std::string> names{ "path" };
  std::ranges::transform(cohort, std::back_inserter(names), [](const Scan & scan) { return scan.name; });

  WriteFolderWhole(folder, [&](const Path & staged) {
    const Raster templateImage = ToImage(embedding.space.GetTemplate());
    WriteImage(templateImage, staged / ("template" + DefaultEnding(templateImage.grid)));
    CsvWriter table(headers);
    CsvWriter distances(names);
    for (unsigned int row = 0; row < rows; ++row)
    {
      const MapFiles files(Numbered(row, rows));
      files.Write(GetMap(row), staged);
      table.Add(cohort[row].name)
        .Add(cohort[row].label)
        .Add(files.field)
        .Add(GetDistanceToTemplate(row))
        .Add(GetCoordinates(row));
      if (embedding.space.HasGrowth())
      {
        table.Add(files.growth).Add(files.newMass);
      }
      table.EndRow();
      distances.Add(cohort[row].name).Add(GetDistances(row)).EndRow();
      execution.Report((row + 1.0) / rows);
    }
    WriteText(staged / "embedding.csv", table.GetText());
    WriteText(staged / "distances.csv", distances.GetText());
  });
}

std::size_t
CountEmbeddingValues(const DataObject * templateImage, const MapOptions & options)
{
  const Grid grid = ToTemplateDensity(templateImage).grid;
  return CountChannels(options, grid) * CountVoxels(grid.size);
}

TransportCohort::Pointer
InvertEmbedding(ProcessObject &                  filter,
                const Image<float, 2> *          matrix,
                const DataObject *               templateImage,
                const MapOptions &               options,
                const TransportScanPreparation * preparation)
{
  Validate(options);
  const PreparationSetup setup = TransportScanPreparation::GetSetup(preparation);
  const TangentSpace     space(
    ToTemplateDensity(templateImage), options, setup.options.KeepsTotals() || setup.referenceRegion);
  const Raster      vectors = KeepImage(matrix)->Load({});
  const std::size_t length = space.GetLength();
  if (vectors.grid.size[0] != length)
  {
    Fail("a vector has ", vectors.grid.size[0], " values, but those of this embedding have ", length);
  }
  if (!std::ranges::all_of(vectors.values, [](float value) { return std::isfinite(value); }))
  {
    Fail("the vectors hold NaN or infinity");
  }
  Cohort scans(vectors.grid.size[1]);
  RestartProgress(filter).ForEachItem(scans.size(), [&](std::size_t row, const Execution & threads) {
    const float * first = &vectors.values[row * length];
    scans[row] = { Text("vector ", row),
                   HoldImage(ToImage(space.Exponential(space.FromEuclidean({ first, first + length }), threads))) };
  });
  auto images = TransportCohort::New();
  images->AddScans(scans);
  return images;
}
} // namespace itk::lot
