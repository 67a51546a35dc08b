#ifndef itkTransportCohortWriter_h
#define itkTransportCohortWriter_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"
#include "itkTransportMFAModel.h"
#include "itkTransportScanPreparation.h"

namespace itk
{
/** \class TransportCohortWriter
 * \brief Writes prepared scans to a folder, with a cohort.csv that keeps every column of the cohort's.
 *
 * Give it a cohort, and a preparation to fit to it or a model. The folder then also has report.html, and each aligned
 * scan's transform. With neither, the scans are written as they are loaded. The files keep the scans' names. Columns
 * that applied to the scans before they were prepared, such as mask, get the prefix source_.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportCohortWriter : public TransportAnalysis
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

  itkSetInputMacro(Preparation, TransportScanPreparation);
  itkGetInputMacro(Preparation, TransportScanPreparation);

  /** With a model, the scans are written as it sees them. */
  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** The folder must be new or empty. It appears whole or not at all. */
  itkSetStringMacro(FolderName);
  itkGetStringMacro(FolderName);

  /** The optional atlas is an image of labels in the common space. Each scan's means in it go to regions.csv. */
  itkSetStringMacro(AtlasFileName);
  itkGetStringMacro(AtlasFileName);

  /** The report shows the optional command line. */
  itkSetStringMacro(CommandLine);
  itkGetStringMacro(CommandLine);

  /** Returns what a user should know of the last run. */
  std::vector<std::string>
  GetNotes() const
  {
    return m_Notes;
  }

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
  VerifyInputInformation() const override;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::string              m_FolderName;
  std::string              m_AtlasFileName;
  std::string              m_CommandLine;
  std::vector<std::string> m_Notes;
};
} // namespace itk

#endif
