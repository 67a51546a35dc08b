#include "itkTransportMFAModel.h"

#include "base/OptionKinds.h"
#include "io/tables/CodeTable.h"
#include "itk/ImageInMemory.h"
#include "model/Encoder.h"
#include "model/Sampling.h"
#include "predict/Model.h"
#include "prepare/PreparationFit.h"

#include <algorithm>

namespace itk
{
namespace
{
lot::Execution
UseWorkUnits(unsigned int workUnits)
{
  return workUnits > 0 ? lot::Execution(workUnits) : lot::Execution::WithDefaultThreads();
}
} // namespace

const std::shared_ptr<const lot::Model> &
TransportMFAModel::GetState() const
{
  if (!m_State)
  {
    lot::Fail("the model is empty; update the estimator or the reader that gives it");
  }
  return m_State;
}

void
TransportMFAModel::SetState(std::shared_ptr<const lot::Model> state)
{
  m_State = std::move(state);
  this->Modified();
}

void
TransportMFAModel::Initialize()
{
  Superclass::Initialize();
  m_State.reset();
}

const lot::Grid &
TransportMFAModel::GetGrid() const
{
  return this->GetState()->preparation.grid;
}

const lot::FitOptions &
TransportMFAModel::GetOptions() const
{
  return this->GetState()->options;
}

std::vector<std::string>
TransportMFAModel::GetConditionColumns() const
{
  std::vector<std::string> columns;
  for (const lot::Covariate & covariate : this->GetState()->conditions.covariates)
  {
    columns.push_back(covariate.column);
  }
  return columns;
}

std::vector<std::string>
TransportMFAModel::GetLabels() const
{
  return this->GetState()->IsLabelled() ? m_State->labels : std::vector<std::string>();
}

std::vector<double>
TransportMFAModel::GetPriors() const
{
  return this->GetState()->IsLabelled() ? m_State->GetClassPriors() : std::vector<double>();
}

std::vector<double>
TransportMFAModel::ParsePriors(const std::vector<std::string> & words) const
{
  if (words.empty())
  {
    return {};
  }
  const std::vector<std::string> labels = this->GetLabels();
  if (words == std::vector<std::string>{ "equal" })
  {
    return std::vector<double>(labels.size(), 1);
  }
  std::vector<double> priors(labels.size(), NAN);
  for (const std::string & word : words)
  {
    const std::size_t sign = word.rfind('=');
    const auto        label = std::ranges::find(labels, word.substr(0, sign));
    if (label == labels.end())
    {
      lot::Fail(
        "the priors must be LABEL=SHARE, with spaces between, for the labels ", lot::ListNames(labels), "; not ", word);
    }
    priors[label - labels.begin()] = lot::ParseNumber<double>(word.substr(sign + 1)).value_or(NAN);
  }
  return priors;
}

unsigned int
TransportMFAModel::GetNumberOfPlanes() const
{
  return static_cast<unsigned int>(this->GetState()->planes.size());
}

std::string
TransportMFAModel::GetPlaneLabel(unsigned int plane) const
{
  return this->GetState()->labels[m_State->GetPlane(plane).classIndex];
}

double
TransportMFAModel::GetPlanePrior(unsigned int plane) const
{
  this->GetState()->GetPlane(plane);
  return m_State->GetPlanePriors()[plane];
}

unsigned int
TransportMFAModel::GetNumberOfComponents(unsigned int plane) const
{
  return static_cast<unsigned int>(this->GetVariances(plane).size());
}

std::vector<double>
TransportMFAModel::GetVariances(unsigned int plane) const
{
  return this->GetState()->GetPlane(plane).variances;
}

double
TransportMFAModel::GetNoiseVariance(unsigned int plane) const
{
  return this->GetState()->GetPlane(plane).noise;
}

lot::Raster
TransportMFAModel::GetTemplate(unsigned int plane) const
{
  return lot::ToImage(this->GetState()->GetPlane(plane).space.GetTemplate());
}

lot::Raster
TransportMFAModel::GetMean(unsigned int plane) const
{
  const lot::TangentPlane & tangent = this->GetState()->GetPlane(plane);
  return tangent.space.ToMap(tangent.mean).field;
}

lot::Raster
TransportMFAModel::GetLoading(unsigned int plane, unsigned int component) const
{
  const lot::TangentPlane & tangent = this->GetState()->GetPlane(plane);
  return tangent.space.ToVelocity(lot::GetLoading(tangent, component));
}

lot::Raster
TransportMFAModel::GetGrowthLoading(unsigned int plane, unsigned int component) const
{
  const lot::TangentPlane & tangent = this->GetState()->GetPlane(plane);
  return tangent.space.ToGrowthRate(lot::GetLoading(tangent, component));
}

double
TransportMFAModel::GetReach() const
{
  return this->GetState()->meanSpace.GetOptions().reach;
}

std::vector<std::string>
TransportMFAModel::GetOptionNames() const
{
  lot::FitOptions         fit;
  lot::PreparationOptions preparation;
  return lot::ListOptionNames(lot::KeepThoseAffectingResults(lot::Join(lot::Declare(fit), lot::Declare(preparation))));
}

std::string
TransportMFAModel::GetOption(const std::string & name) const
{
  lot::FitOptions         fit = this->GetOptions();
  lot::PreparationOptions preparation = m_State->preparation.options;
  return lot::FindOption(lot::Join(lot::Declare(fit), lot::Declare(preparation)), name).get();
}

TransportCohort::Pointer
TransportMFAModel::GetTemplates() const
{
  auto templates = TransportCohort::New();
  for (unsigned int plane = 0; plane < this->GetNumberOfPlanes(); ++plane)
  {
    templates->AddScans(
      { { lot::Text("plane ", plane), lot::HoldImage(this->GetTemplate(plane)), this->GetPlaneLabel(plane) } });
  }
  return templates;
}

bool
TransportMFAModel::IsCalibrated() const
{
  return this->GetState()->blend.isCalibrated;
}

lot::Raster
TransportMFAModel::Prepare(const DataObject * input, unsigned int row) const
{
  const lot::Scan scan = lot::AsCohort(input)->GetSubset({ row })->GetScans()[0];
  return lot::Concerning(scan.Where(), [&] {
    return lot::ToImage(
      lot::Prepare(this->GetState()->preparation, scan, lot::Execution::WithDefaultThreads()).density);
  });
}

std::vector<std::string>
TransportMFAModel::ReviewCohort(const TransportCohort * cohort) const
{
  const lot::ReadOptions & options = this->GetState()->preparation.options.read;
  // Only a folder can hold several series, so no other header is read.
  const lot::Cohort & scans = lot::AsCohort(cohort)->GetScans();
  lot::Cohort         folders;
  std::ranges::copy_if(scans, std::back_inserter(folders), [](const lot::Scan & scan) {
    std::error_code ignored;
    return std::filesystem::is_directory(scan.image->GetPath(), ignored);
  });
  std::vector<lot::ImageHeader> headers(folders.size());
  lot::Execution::WithDefaultThreads().ForEach(folders.size(), [&](std::size_t row) {
    try
    {
      headers[row] = folders[row].image->GetHeader(options);
    }
    catch (const std::exception &)
    {
      // Whatever loads this scan reports its fault.
    }
  });
  lot::Notes notes = cohort->GetNotes();
  lot::ReviewHeaders(folders, headers, {}, notes);
  return notes;
}

std::vector<lot::Code>
TransportMFAModel::Encode(const DataObject * input, const std::string & label) const
{
  const auto             cohort = lot::AsCohort(input);
  const auto             execution = lot::Execution::WithDefaultThreads();
  const lot::Encoder     encoder(*this->GetState(), this->GetState()->FindPlanes(label), execution);
  std::vector<lot::Code> codes(cohort->GetNumberOfRows());
  execution.Within(1e9 * lot::StorageOptions().memory, lot::CountVoxels(this->GetGrid().size))
    .ForEachItem(codes.size(), [&](std::size_t row, const lot::Execution & threads) {
      const lot::Scan & scan = cohort->GetScans()[row];
      codes[row] = lot::Concerning(scan.Where(), [&] {
        return encoder.Encode(lot::Prepare(m_State->preparation, scan, threads).density, threads);
      });
    });
  return codes;
}

std::string
TransportMFAModel::EncodeAsTable(const DataObject * input, const std::string & label) const
{
  const auto                cohort = lot::AsCohort(input);
  std::vector<lot::CodeRow> rows;
  for (const lot::Code & code : this->Encode(cohort, label))
  {
    rows.push_back({ cohort->GetScans()[rows.size()].name, this->GetPlaneLabel(code.plane), code });
  }
  return lot::FormatCodes(rows);
}

std::vector<double>
TransportMFAModel::EncodeInPlane(const DataObject * image, unsigned int plane) const
{
  const auto execution = lot::Execution::WithDefaultThreads();
  return lot::Encoder(*this->GetState(), { plane }, execution)
    .Encode(lot::ToDensity(this->Prepare(image)), execution)
    .coordinates;
}

lot::Code
TransportMFAModel::Draw(std::uint64_t number, const std::string & label, const lot::SampleOptions & options) const
{
  lot::Validate(options);
  return lot::Draw(*this->GetState(), options, label, number);
}

lot::Sample
TransportMFAModel::Decode(const lot::Code & code, unsigned int workUnits) const
{
  return lot::Decode(*this->GetState(), code, UseWorkUnits(workUnits));
}

lot::Sample
TransportMFAModel::DecodeImage(const lot::Code & code, unsigned int workUnits) const
{
  return lot::Decode(*this->GetState(), code, UseWorkUnits(workUnits), lot::SampleParts::Image);
}

std::string
TransportMFAModel::GetDescription() const
{
  return lot::Describe(*this->GetState());
}

void
TransportMFAModel::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  std::istringstream lines(m_State ? this->GetDescription() : "(empty)");
  for (std::string line; std::getline(lines, line);)
  {
    os << indent << line << '\n';
  }
}
} // namespace itk
