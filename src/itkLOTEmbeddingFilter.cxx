#include "itkLOTEmbeddingFilter.h"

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
  /** Found on first use. */
  std::optional<Matrix> coordinates;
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
EmbeddingRun::Run(ProcessObject & filter, const MapOptions & options)
{
  Validate(options);
  const Execution execution(filter);
  const MapStore  store(m_State->cohort, m_State->fitted, options, m_State->notes, execution.Stage(0, 0.1));
  if (m_State->reference)
  {
    Density reference = Concerning("the template", [&] { return ToDensity(RasterOfImage(*m_State->reference)); });
    m_State->embedding = Embed(store, std::move(reference), AllRows(store.GetNumberOfRows()), execution.Stage(0.1, 1));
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
  Eigen::ArrayXXf::Map(field.data(), Count(mass), Count(field) / Count(mass)).colwise() *=
    Eigen::ArrayXf::Map(mass.data(), Count(mass)).sqrt();
  return field;
}

double
EmbeddingRun::GetDistanceToTemplate(unsigned int row) const
{
  return std::sqrt(GetFinishedState(row).embedding->gram(row, row));
}

std::vector<double>
EmbeddingRun::GetDistances(unsigned int row) const
{
  const Matrix & gram = GetFinishedState(row).embedding->gram;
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
      Centre(embedding.gram) *
      FitPpca(embedding.gram, 50, CountDimensions(embedding.reference), Resolution(embedding.reference.grid))
        .coefficients;
  }
  return ToStd(state.coordinates->row(row));
}
} // namespace itk::lot
