#include "itkLOTEmbeddingFilter.h"

#include "io/DiskStorage.h"
#include "model/TangentPlane.h"
#include "statistics/Ppca.h"
#include "transport/Error.h"

#include <optional>

namespace itk::lot
{
struct EmbeddingRun::State
{
  Cohort                   cohort;
  Notes                    notes;
  FittedPreparation        fitted;
  DataObject::ConstPointer reference;
  std::optional<Embedding> embedding;
  /** Found on first use, as is the embedding's Gram matrix when a template is given. */
  std::optional<Matrix> coordinates;

  const Matrix &
  GetGram()
  {
    if (embedding->gram.size() == 0)
    {
      embedding->gram = ComputeGram(embedding->maps, embedding->reference.mass, Execution::WithDefaultThreads());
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
                   const DataObject *               reference)
{
  // ITK resets these only when it comes to the data.
  filter.SetAbortGenerateData(false);
  filter.UpdateProgress(0);
  State & state = *m_State = { cohort.GetScans(), cohort.GetNotes(), {}, reference, {}, {} };
  state.fitted = FitPreparation(
    state.cohort, TransportScanPreparation::GetSetup(preparation), state.notes, Execution(filter).Stage(0, 0));
  return reference != nullptr ? GridOfImage(*reference) : state.fitted.preparation.grid;
}

Raster
EmbeddingRun::Run(ProcessObject & filter, const EmbeddingOptions & options, bool delegates)
{
  Validate(options);
  const Execution execution(filter);
  const MapStore  store(m_State->cohort,
                       m_State->fitted,
                       options.map,
                       OpenStorage(options.storage, delegates),
                       4,
                       m_State->notes,
                       execution.Stage(0, 0.1));
  if (m_State->reference)
  {
    Density  reference = Concerning("the template", [&] { return ToDensity(RasterOfImage(*m_State->reference)); });
    RowStore maps = store.ComputeMaps(reference, AllRows(store.GetNumberOfRows()), execution.Stage(0.1, 1));
    m_State->embedding = { std::move(reference), std::move(maps), {} };
  }
  else
  {
    m_State->embedding = EmbedAtBarycenter(store, execution.Stage(0.1, 1));
  }
  execution.Report(1);
  return ToImage(m_State->embedding->reference);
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

std::vector<float>
EmbeddingRun::GetField(unsigned int row) const
{
  return GetFinishedState(row).embedding->maps.Read(row);
}

std::vector<float>
EmbeddingRun::GetWeightedField(unsigned int row) const
{
  std::vector<float>         field = GetField(row);
  const std::vector<float> & mass = m_State->embedding->reference.mass;
  WeightField(field, Eigen::ArrayXf::Map(mass.data(), Count(mass)).sqrt());
  return field;
}

Image<float, 2>::Pointer
EmbeddingRun::GetWeightedFields() const
{
  const std::size_t length = GetFinishedState(0).embedding->maps.GetLength();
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
  const Matrix & gram = GetFinishedState(row).GetGram();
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
      FitPpca(state.GetGram(), 50, CountDimensions(embedding.reference), Resolution(embedding.reference.grid))
        .coefficients;
  }
  return ToStd(state.coordinates->row(row));
}
} // namespace itk::lot
