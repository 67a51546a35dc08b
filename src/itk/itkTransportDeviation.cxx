#include "itkTransportDeviation.h"

#include "base/Error.h"
#include "io/AtlasFile.h"
#include "io/DeviationFiles.h"
#include "io/images/ImageFile.h"
#include "itk/ImageInMemory.h"
#include "itk/WritingProgress.h"
#include "report/DeviationPage.h"

namespace itk
{
struct TransportDeviation::Run
{
  lot::DeviationTest          test;
  lot::DeviationOptions       options;
  lot::Cohort                 scans;
  std::optional<lot::Raster>  underlay{};
  std::vector<lot::Deviation> deviations{};
  /** These are the first rows' images, as many as the memory allows. The others' are computed again. */
  std::vector<lot::DeviationImages> kept{};

  lot::Execution
  Limit(const lot::Execution & execution) const
  {
    return execution.Within(1e9 * options.memory, lot::CountVoxels(test.GetModel().preparation.grid.size));
  }

  lot::DeviationImages
  GetImages(std::size_t row, const lot::Execution & execution) const
  {
    return row < kept.size() ? kept[row] : test.Measure(scans[row], execution).second;
  }

  std::string
  RenderReport(std::size_t row, const lot::DeviationImages & images) const
  {
    lot::Report report =
      lot::ReportDeviation(test, scans[row], deviations[row], images, underlay ? *underlay : images.scan);
    // The command line is left out, since it would name other patients' files.
    lot::AddClosingSections(report, test.GetNotes(), "", lot::ToText(test.GetModel().preparation.options));
    return lot::RenderHtml(report);
  }
};

TransportDeviation::TransportDeviation()
{
  this->AddRequiredInputName("Model", 1);
  this->SetNumberOfRequiredInputs(1);
}

void
TransportDeviation::GenerateData()
{
  m_Run.reset();
  lot::Validate(m_Options);
  const auto        atlas = m_AtlasFileName.empty() ? std::nullopt : std::optional(lot::ReadAtlas(m_AtlasFileName));
  Run               run{ { this->GetModel()->GetState(), m_Options, atlas },
                         m_Options,
                         lot::AsCohort(this->GetPrimaryInput())->GetScans() };
  const lot::Grid & grid = run.test.GetModel().preparation.grid;
  if (!m_UnderlayFileName.empty())
  {
    run.underlay = lot::ReadImage(m_UnderlayFileName);
    lot::Concerning(m_UnderlayFileName, [&] { lot::CheckUnderlay(run.underlay->grid, grid); });
  }
  constexpr double keptShare = 0.25;
  const auto       bytesEach = static_cast<double>(3 * sizeof(float) * lot::CountVoxels(grid.size));
  run.kept.resize(std::min(run.scans.size(), static_cast<std::size_t>(keptShare * 1e9 * m_Options.memory / bytesEach)));
  run.deviations.resize(run.scans.size());

  run.Limit(lot::Execution(*this)).ForEachItem(run.scans.size(), [&](std::size_t row, const lot::Execution & threads) {
    try
    {
      lot::DeviationImages unkept;
      std::tie(run.deviations[row], row < run.kept.size() ? run.kept[row] : unkept) =
        run.test.Measure(run.scans[row], threads);
    }
    catch (const ProcessAborted &)
    {
      throw;
    }
    catch (const ExceptionObject & error)
    {
      if (!m_KeepGoing)
      {
        throw;
      }
      run.deviations[row].error = lot::Explain(error);
    }
  });
  m_Run = std::make_shared<const Run>(std::move(run));
}

auto
TransportDeviation::GetRun(unsigned int row) const -> const Run &
{
  if (row >= this->GetNumberOfResults())
  {
    lot::Fail("there is no result ", row, " among ", this->GetNumberOfResults(), "; has Update() been called?");
  }
  return *m_Run;
}

unsigned int
TransportDeviation::GetNumberOfResults() const
{
  return m_Run ? static_cast<unsigned int>(m_Run->deviations.size()) : 0;
}

const lot::Deviation &
TransportDeviation::GetResult(unsigned int row) const
{
  if (const std::string error = this->GetError(row); !error.empty())
  {
    lot::Fail(error);
  }
  return m_Run->deviations[row];
}

double
TransportDeviation::GetThreshold() const
{
  return this->GetRun().test.GetThreshold();
}

std::vector<std::string>
TransportDeviation::GetFlags(unsigned int row) const
{
  return this->GetRun(row).deviations[row].flags;
}

std::string
TransportDeviation::GetError(unsigned int row) const
{
  return this->GetRun(row).deviations[row].error;
}

lot::DeviationImages
TransportDeviation::GetRasters(unsigned int row) const
{
  this->GetResult(row);
  return m_Run->GetImages(row, lot::Execution::WithDefaultThreads());
}

TransportCohort::Pointer
TransportDeviation::GetImages(unsigned int row) const
{
  lot::DeviationImages found = this->GetRasters(row);
  auto                 images = TransportCohort::New();
  images->AddScans({ { "z", lot::HoldImage(std::move(found.z)) },
                     { "percent change", lot::HoldImage(std::move(found.percentChange)) } });
  return images;
}

std::string
TransportDeviation::GetSummary(unsigned int row) const
{
  return lot::SummariseDeviation(this->GetRun(row).test, this->GetResult(row));
}

std::vector<std::string>
TransportDeviation::GetNotes() const
{
  return this->GetRun().test.GetNotes();
}

std::string
TransportDeviation::GetTable() const
{
  const Run & run = this->GetRun();
  return lot::TabulateDeviations(run.scans, run.deviations, run.test.GetThreshold());
}

std::string
TransportDeviation::GetClusterTable(unsigned int row) const
{
  const Run & run = this->GetRun(row);
  return lot::TabulateDeviationClusters(run.scans, run.deviations, row, row + 1);
}

std::string
TransportDeviation::ComputeReport(unsigned int row) const
{
  return this->GetRun(row).RenderReport(row, this->GetRasters(row));
}

void
TransportDeviation::Write(const std::string & folder)
{
  const Run &       run = this->GetRun();
  const std::size_t rows = run.scans.size();
  lot::WriteFolderWhole(folder, [&](const lot::Path & staged) {
    run.Limit(lot::RestartProgress(*this)).ForEachItem(rows, [&](std::size_t row, const lot::Execution & threads) {
      if (run.deviations[row].error.empty())
      {
        const lot::Path            own = staged / lot::NameScanFolder(row, rows);
        const lot::DeviationImages images = run.GetImages(row, threads);
        lot::WriteDeviationImages(images, own);
        lot::WriteText(own / "report.html", run.RenderReport(row, images));
      }
    });
    lot::WriteText(staged / "deviations.csv", this->GetTable());
    lot::WriteText(staged / "clusters.csv", lot::TabulateDeviationClusters(run.scans, run.deviations, 0, rows));
  });
}

void
TransportDeviation::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "AtlasFileName: " << m_AtlasFileName << '\n';
  os << indent << "UnderlayFileName: " << m_UnderlayFileName << '\n';
  os << indent << "KeepGoing: " << m_KeepGoing << '\n';
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
}
} // namespace itk
