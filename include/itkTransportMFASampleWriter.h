#ifndef itkTransportMFASampleWriter_h
#define itkTransportMFASampleWriter_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/ImageFiles.h"
#include "itkTransportAnalysis.h"
#include "itkTransportMFAModel.h"

namespace itk
{
namespace lot
{
struct SampleFolderOptions
{
  ImageFormat format{};
  bool        withFields{};
};

struct WalkOptions
{
  unsigned int plane{};
  /** Components are counted from 1. */
  unsigned int component{ 1 };
  unsigned int steps{ 5 };
  /** The walk goes this many standard deviations each way. */
  double deviations{ 2 };
};

struct SampleWriterOptions
{
  SampleFolderOptions folder;
  SampleOptions       sample;
  WalkOptions         walk;
};

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(SampleFolderOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(WalkOptions & options);
LinearOptimalTransport_EXPORT std::vector<Option>
Declare(SampleWriterOptions & options);
} // namespace lot

/** \class TransportMFASampleWriter
 * \brief Writes images that a model synthesizes to a folder, which is itself a cohort.
 *
 * The images are random samples, the rows of a table of codes, or a walk along one component. Choose with one of the
 * three methods whose names start with Use.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportMFASampleWriter : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMFASampleWriter);

  using Self = TransportMFASampleWriter;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportMFASampleWriter, TransportAnalysis);

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  /** The folder must be new or empty. It appears whole or not at all. */
  itkSetStringMacro(FolderName);
  itkGetStringMacro(FolderName);

  /** The options are those of `itk-lot sample`, `decode` and `walk`. */
  itkTransportOptionsMacro(lot::SampleWriterOptions);

  /** Draws from one class or, if the label is empty, from all by their priors. "seed", "spread", "draw" and "given"
   * apply. */
  void
  UseRandomSamples(unsigned int count, const std::string & label = "");

  /** Reads a table now, with the columns plane, z_1, z_2 and so on, and optionally total. */
  void
  UseCodeTable(const std::string & path);

  /** Walks as the options "plane", "component", "steps" and "reach" say. */
  void
  UseWalk();

  /** Returns how many images an update writes. */
  unsigned int
  GetNumberOfImages() const;

  /** Returns the images that an update would write, with their labels, and writes nothing. */
  TransportCohort::Pointer
  ComputeImages();

  /** Returns the text of cohort.csv for the images that were last written or computed. */
  std::string
  GetTable() const
  {
    return m_Table;
  }

  /** Writes each time, as the writers of images do. */
  void
  Update() override
  {
    this->Modified();
    Superclass::Update();
  }

protected:
  TransportMFASampleWriter();
  ~TransportMFASampleWriter() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  enum class Source : std::uint8_t
  {
    Random,
    Table,
    Walk
  };

  lot::Code
  GetCode(std::size_t number) const;

  /** Hands over each sample, from several threads at once, and then makes the table. */
  void
  Synthesize(bool withMaps, const std::function<void(std::size_t, lot::Sample)> & take);

  void
  WriteTo(const std::string & staged);

  lot::SampleWriterOptions m_Options;
  std::string              m_FolderName;
  Source                   m_Source{ Source::Random };
  unsigned int             m_Count{ 1 };
  std::string              m_Label;
  std::vector<lot::Code>   m_Codes;
  std::string              m_Table;
};
} // namespace itk

#endif
