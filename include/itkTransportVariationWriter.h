#ifndef itkTransportVariationWriter_h
#define itkTransportVariationWriter_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/ImageFiles.h"
#include "itkTransportAnalysis.h"
#include "itkTransportMFAModel.h"

namespace itk
{
namespace lot
{
struct VariationWriterOptions
{
  VariationOptions         variation;
  ImageFormat              format{};
  std::vector<std::string> segmentations;
};

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(VariationWriterOptions & options);
} // namespace lot

/** \class TransportVariationWriter
 * \brief Writes random variations of real scans to a folder, with a cohort.csv that keeps every column of the cohort's.
 *
 * Each stays on its scan's own grid and in its unit. Masks are carried along, as are the segmentations in a column of
 * that name, or in those that the option "segmentations" names.
 *
 * \sa TransportVariationImageFilter
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportVariationWriter : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportVariationWriter);

  using Self = TransportVariationWriter;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportVariationWriter, TransportAnalysis);

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  itkSetInputMacro(Cohort, TransportCohort);
  itkGetInputMacro(Cohort, TransportCohort);

  /** The folder must be new or empty. It appears whole or not at all. */
  itkSetStringMacro(FolderName);
  itkGetStringMacro(FolderName);

  /** Each scan gives this many images. The default is 1. */
  itkSetMacro(Count, unsigned int);
  itkGetConstMacro(Count, unsigned int);

  /** The options are those of `itk-lot vary`. */
  itkTransportOptionsMacro(lot::VariationWriterOptions);

  /** Writes each time, as the writers of images do. */
  void
  Update() override
  {
    this->Modified();
    Superclass::Update();
  }

protected:
  TransportVariationWriter();
  ~TransportVariationWriter() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::VariationWriterOptions m_Options;
  std::string                 m_FolderName;
  unsigned int                m_Count{ 1 };
};
} // namespace itk

#endif
