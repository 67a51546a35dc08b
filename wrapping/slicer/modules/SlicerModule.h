#ifndef lot_slicer_SlicerModule_h
#define lot_slicer_SlicerModule_h

#include "itkProcessObject.h"
#include "itkTransport/ImageFiles.h"
#include "itkTransport/OptionKinds.h"
#include "itkTransportInference.h"
#include "itkTransportScanPreparation.h"

#include <map>

/** This namespace does what 3D Slicer expects of a command-line module. Each executable supplies Description and Run.
 */
namespace itk::lot::slicer
{
/** The description is the module's XML. Its long flags are the module's arguments. */
extern const char * const Description;

class Module
{
public:
  explicit Module(std::map<std::string, std::string> values)
    : m_Values(std::move(values))
  {}

  /** Returns a flag's value, which is empty if it was not given. The option a-b has the flag aB. */
  std::string
  Get(const std::string & flag) const;
  /** Returns a flag's value, and throws with the label that Slicer shows if it was not given. */
  std::string
  Require(const std::string & flag, const std::string & label) const;

  /** Returns the items of a flag's value, which commas separate. */
  std::vector<std::string>
  GetList(const std::string & flag) const;

  /** Returns the columns and values of items such as age=71.5. The label is for messages. */
  std::vector<std::pair<std::string, std::string>>
  GetCells(const std::string & flag, const std::string & label) const;

  /** Sets those of the options that were given, as flags of the same names. */
  template <typename TObject>
  void
  SetOptions(TObject & object, const std::vector<std::string> & names) const
  {
    for (const std::string & name : names)
    {
      if (!Get(name).empty())
      {
        object.SetOption(name, Get(name));
      }
    }
  }

  /** Sets options that are lists, from flags of the same names. */
  template <typename TObject>
  void
  SetLists(TObject & object, const std::vector<std::string> & names) const
  {
    for (const std::string & name : names)
    {
      object.SetOption(name, JoinTexts(GetList(name), "\n"));
    }
  }

  TransportScanPreparation::Pointer
  MakePreparation() const;
  /** Reads the table or the folder with one of the cohort's methods, and checks that no output would replace a scan. */
  TransportCohort::Pointer
  LoadCohort(void (TransportCohort::*read)(const std::string &), const std::vector<Path> & outputs) const;

  TransportMFAModel::Pointer
  LoadModel() const;
  /** Returns the volume as a row, with the covariates for which the model is adjusted. */
  TransportCohort::Pointer
  LoadScan(const TransportMFAModel & model) const;

  /** Records a result for the module's panel. */
  void
  Return(const std::string & name, std::string value);

  const std::string &
  GetReturned() const
  {
    return m_Returned;
  }

private:
  std::map<std::string, std::string> m_Values;
  std::string                        m_Returned;
};

/** Does the module's work, and throws on failure. */
void
Run(Module & module);

/** Updates the filter, and moves Slicer's progress bar. */
void
Update(ProcessObject & filter, const std::string & title);

/** Records the prediction, the typicality and the warnings for the module's panel. */
void
ReturnInference(Module &                   module,
                const TransportInference & inference,
                const std::string &        predicted,
                const std::string &        warning = {});

/** Throws for a single slice, for which Slicer has no transforms. */
void
RequireVolume(unsigned int dimension);
} // namespace itk::lot::slicer

#endif
