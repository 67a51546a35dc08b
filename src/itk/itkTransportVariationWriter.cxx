#include "itkTransportVariationWriter.h"

#include "base/Error.h"
#include "base/OptionKinds.h"
#include "cohort/CohortChecks.h"
#include "io/VariedFolder.h"
#include "io/output/StagedOutput.h"
#include "predict/Model.h"

namespace itk
{
std::vector<lot::Option>
lot::Declare(VariationWriterOptions & options)
{
  return Join(Declare(options.variation),
              { FormatOption(options.format),
                ListOption("segmentations",
                           "Columns of images to carry along, besides mask and segmentation",
                           options.segmentations) });
}

TransportVariationWriter::TransportVariationWriter()
{
  this->AddRequiredInputName("Model", 0);
  this->AddRequiredInputName("Cohort", 1);
}

void
TransportVariationWriter::GenerateData()
{
  constexpr std::size_t mostImages = 1'000'000;
  const lot::Model &    model = *this->GetModel()->GetState();
  const lot::Cohort &   scans = this->GetCohort()->GetScans();
  lot::Validate(m_Options);
  if (const std::size_t images = scans.size() * m_Count; images == 0 || images > mostImages)
  {
    lot::Fail("one run writes from 1 to ",
              mostImages,
              " images, but ",
              m_Count,
              " for each of ",
              scans.size(),
              " scans makes ",
              images);
  }
  lot::CheckCohort(scans, model.preparation.options.read, false);
  const lot::VariationRecipe recipe{ model, m_Options.variation, m_Count, m_Options.format, m_Options.segmentations };
  lot::WriteFolderWhole(m_FolderName, [&](const lot::Path & folder) {
    lot::WriteVariedScans(scans, this->GetCohort()->GetColumnNames(), recipe, folder, lot::Execution(*this));
  });
}

void
TransportVariationWriter::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "FolderName: " << m_FolderName << '\n';
  os << indent << "Count: " << m_Count << '\n';
}
} // namespace itk
