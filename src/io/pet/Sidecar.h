#ifndef lot_io_pet_Sidecar_h
#define lot_io_pet_Sidecar_h

#include "io/output/StagedOutput.h"
#include "io/pet/Suv.h"

#include <map>
#include <vector>

namespace itk::lot
{
/** Where a scan lies in a BIDS dataset. */
struct BidsPlace
{
  /** It is empty if the scan is in no dataset. */
  Path root;
  /** These are whole labels, such as sub-01. */
  std::string subject;
  std::string session;
};

BidsPlace
LocateInBids(const Path & scan);

/** The scan's own JSON file and those that it inherits from, as far as they exist, with the most specific last. */
std::vector<Path>
FindSidecars(const Path & scan);

/** The name that the scan's own sidecar has or would have. */
Path
NameSidecar(const Path & scan);

/** The fields of JSON files, of which later ones override earlier ones. A field that is null, empty or "n/a" counts
 * as absent, and a number may be in quotation marks. A field inside another is named like "weight/Units". */
class Sidecar
{
public:
  explicit Sidecar(const std::vector<Path> & files);

  bool
  Has(const std::string & field) const;

  /** The field, with the file that has it or else the most specific one. */
  std::string
  Name(const std::string & field) const;

  std::string
  GetText(const std::string & field) const;

  /** Throws unless the field is absent or one finite number. */
  Reading
  GetNumber(const std::string & field) const;

  /** Throws unless the field has a finite number for each frame, or one for all that is not in a list. */
  std::vector<double>
  GetFrameNumbers(const std::string & field, std::size_t frames) const;

private:
  struct Field
  {
    std::string              file;
    std::vector<std::string> values;
    bool                     isList{};
  };

  double
  ToNumber(const std::string & field, const std::string & value) const;

  std::map<std::string, Field> m_Fields;
  std::string                  m_LastFile;
};
} // namespace itk::lot

#endif
