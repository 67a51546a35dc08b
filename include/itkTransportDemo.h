#ifndef itkTransportDemo_h
#define itkTransportDemo_h

#include "itkTransportAnalysis.h"
#include "itkTransport/Option.h"

namespace itk
{
namespace lot
{
struct DemoOptions
{
  bool         isRaw{};
  unsigned int seed{};
};

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(DemoOptions & options);
} // namespace lot

/** \class TransportDemo
 * \brief Simulates brain scans, fits a model to some, tests it on the others, and writes all that with a report.
 *
 * With the option "raw", it only writes a study as it would come from the scanners.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportDemo : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportDemo);

  using Self = TransportDemo;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportDemo, TransportAnalysis);

  itkTransportOptionsMacro(lot::DemoOptions);

  /** The folder must be new or empty. If there is no name, an update chooses one that is not yet taken. */
  itkSetStringMacro(FolderName);
  itkGetStringMacro(FolderName);

  /** The report shows the optional command line. */
  itkSetStringMacro(CommandLine);
  itkGetStringMacro(CommandLine);

  /** Returns what the last run found and wrote, in plain sentences. */
  std::vector<std::string>
  GetSummary() const
  {
    return m_Summary;
  }

protected:
  TransportDemo() = default;
  ~TransportDemo() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  void
  Demonstrate(const std::string & staged);

  lot::DemoOptions         m_Options;
  std::string              m_FolderName;
  std::string              m_CommandLine;
  std::vector<std::string> m_Summary;
};
} // namespace itk

#endif
