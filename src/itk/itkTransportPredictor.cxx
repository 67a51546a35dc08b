#include "itkTransportPredictor.h"

#include "base/Error.h"
#include "base/Wording.h"
#include "io/tables/CsvWriter.h"

namespace itk
{
void
TransportPredictor::GenerateData()
{
  if (this->GetModel()->GetOutcome().empty())
  {
    lot::Fail("the model was fitted without --outcome, so it predicts no number; for labels, use itk-lot classify, or "
              "TransportBayesianClassifier");
  }
  this->Infer({});
}

std::string
TransportPredictor::GetTable() const
{
  const TransportCohort & cohort = this->GetLastCohort();
  lot::CsvWriter          table({ "path", "predicted", "low", "high", "typicality", "flag", "error" });
  for (unsigned int row = 0; row < this->GetNumberOfResults(); ++row)
  {
    const lot::Classification & result = this->GetResult(row);
    table.Add(cohort.GetName(row)).Add(result.number.value).Add(result.number.low).Add(result.number.high);
    table.Add(result.typicality).Add(lot::ListNames(result.flags)).Add(result.error).EndRow();
  }
  return table.GetText();
}
} // namespace itk
