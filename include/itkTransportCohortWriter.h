#ifndef itkTransportCohortWriter_h
#define itkTransportCohortWriter_h

#include "itkTransportAnalysis.h"
#include "itkTransportMFAModel.h"

namespace itk
{
/** \class TransportCohortWriter
 * \brief Writes prepared scans to a folder, with a cohort.csv that keeps every column of the cohort's.
 *
 * Give it a cohort and the model that prepares its scans, or a cohort from TransportScanPreparation::Prepare.
 * Columns that applied to the scans before they were prepared, such as mask, get the prefix source_.
 *
 * \ingroup LinearOptimalTransport
 */
class TransportCohortWriter : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportCohortWriter);

  using Self = TransportCohortWriter;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportCohortWriter, TransportAnalysis);

  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** With a model, the scans are written as it sees them. Without one, they are written as they are loaded. */
  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** The folder must be new or empty. It appears whole or not at all. */
  itkSetStringMacro(FolderName);
  itkGetStringMacro(FolderName);

  /** Writes each time, as the writers of images do. */
  void
  Update() override
  {
    this->Modified();
    Superclass::Update();
  }

protected:
  TransportCohortWriter();
  ~TransportCohortWriter() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::string m_FolderName;
};
} // namespace itk

#endif
