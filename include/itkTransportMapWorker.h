#ifndef itkTransportMapWorker_h
#define itkTransportMapWorker_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportAnalysis.h"

namespace itk
{
/** \class TransportMapWorker
 * \brief Computes the maps that another process has asked for in a cache, as `itk-lot work` does.
 *
 * \sa TransportMFAEstimator::SetDelegateMaps
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportMapWorker : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMapWorker);

  using Self = TransportMapWorker;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportMapWorker, TransportAnalysis);

  /** Adds a file that ends in .job. An update puts its map in the same cache, and removes the file. */
  void
  AddJob(const std::string & path)
  {
    m_Jobs.push_back(path);
    this->Modified();
  }

protected:
  TransportMapWorker() = default;
  ~TransportMapWorker() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::vector<std::string> m_Jobs;
};
} // namespace itk

#endif
