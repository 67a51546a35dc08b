#ifndef itkTransportCohort_h
#define itkTransportCohort_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Bridge.h"
#include "itkTransport/ImageFormats.h"
#include "itkTransport/Options.h"

#include <memory>

namespace itk
{
namespace lot
{
class ImageProvider;
struct Scan;
} // namespace lot

/** \class TransportCohort
 * \brief Rows of scans with their labels. A row's image is loaded only when it is needed.
 *
 * ITK updates all of a filter's inputs before it runs, so a large cohort has to be a single data object.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportCohort : public DataObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportCohort);

  using Self = TransportCohort;
  using Superclass = DataObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportCohort, DataObject);

  /** The options name a table's columns and its 4D file, the DICOM series, and the scans of a BIDS folder. They apply
   * to what is read from then on. */
  itkTransportOptionsMacro(lot::TableOptions);

  /** Adds the rows of a table, a BIDS root, a folder of scans, or a folder with a subfolder for each class or subject.
   */
  void
  Read(const std::string & path);
  /** Adds rows as Read does, but refuses a table with more than `rows` before it takes any memory. */
  void
  ReadAtMost(const std::string & path, unsigned int rows);
  /** Adds rows as Read does, but refuses a table with more than a fit takes. One scan is too few for that, so a
   * 4D NIfTI file gives a row for each volume, unless its name or a sidecar shows it to be a dynamic scan. */
  void
  ReadToFit(const std::string & path);
  /** Adds rows as ReadToFit does, but allows ten times as many, since a comparison may leave most of them out. */
  void
  ReadToCompare(const std::string & path);

  /** Adds the rows of a table that is given as text. Its relative paths start at the working folder. */
  void
  AddTable(const std::string & text);

  /** Adds a file, or a folder of DICOM slices. */
  void
  AddFile(const std::string & path, const std::string & label = "", const std::string & subject = "");

  /** Adds a 2D or 3D itk::Image of any scalar type. It is brought up to date, and kept rather than copied. */
  void
  AddImage(const DataObject * image, const std::string & label = "", const std::string & subject = "");

  /** Adds each slice of a 3D image as a 2D row. For many small images this is far quicker from Python. */
  void
  AddSlices(const DataObject * stack);

  /** A row's label, subject and fwhm are also its cells in their columns, so setting either sets both. */
  void
  SetLabel(unsigned int row, const std::string & label);
  void
  SetSubject(unsigned int row, const std::string & subject);
  /** The mask is an image in the row's own space. Only what lies in it is analysed. */
  void
  SetMask(unsigned int row, const DataObject * mask);
  /** Sets the resolution of the row's scanner, in physical units. */
  void
  SetFWHM(unsigned int row, double fwhm);
  /** Sets a cell of any other column, which is used only where an option names it. An empty text is a missing value. */
  void
  SetCovariate(unsigned int row, const std::string & column, const std::string & value);
  /** Sets a whole column, such as an outcome or an age, with a number for each row. NaN is a missing value. */
  void
  SetNumbers(const std::string & column, const std::vector<double> & numbers);

  unsigned int
  GetNumberOfRows() const;

  /** Returns the path as it was written, or "image N". */
  std::string
  GetName(unsigned int row) const;
  std::string
  GetLabel(unsigned int row) const;
  std::string
  GetSubject(unsigned int row) const;
  /** Returns the headers of all columns, as they were first written. */
  std::vector<std::string>
  GetColumnNames() const;
  /** Returns a cell, which is empty if the value is missing. */
  std::string
  GetCovariate(unsigned int row, const std::string & column) const;

  /** Returns what a user should know of how the rows were read or prepared. */
  std::vector<std::string>
  GetNotes() const;

  /** Returns the paths of the tables, scans and masks. */
  std::vector<std::string>
  GetFileNames() const;

  /** Returns 2 or 3. It reads every header, and throws with a list of all that is wrong. */
  unsigned int
  GetImageDimension(const lot::ReadOptions & options = {}) const;

  template <typename TImage>
  typename TImage::Pointer
  LoadImage(unsigned int row) const
  {
    return lot::ToItkImage<TImage>(this->LoadRaster(row));
  }

  /** LoadImage2D and LoadImage3D are for Python, whose wrapping cannot call a member template. */
  Image<float, 2>::Pointer
  LoadImage2D(unsigned int row) const
  {
    return lot::ToItkImage<Image<float, 2>>(this->LoadRaster(row));
  }

  Image<float, 3>::Pointer
  LoadImage3D(unsigned int row) const
  {
    return lot::ToItkImage<Image<float, 3>>(this->LoadRaster(row));
  }

  lot::Raster
  LoadRaster(unsigned int row, const lot::ReadOptions & options = {}) const;

  Pointer
  GetSubset(const std::vector<unsigned int> & rows) const;

  /** The time also counts changes to the images in memory. */
  ModifiedTimeType
  GetMTime() const override;

  /** GetScans and AddScans are for the module's own filters. */
  const std::vector<lot::Scan> &
  GetScans() const;
  void
  AddScans(const std::vector<lot::Scan> & scans, const std::vector<std::string> & notes = {});

protected:
  TransportCohort();
  ~TransportCohort() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::Scan &
  GetScan(unsigned int row) const;

  lot::TableOptions m_Options;
  struct State;
  std::unique_ptr<State> m_State;
};
} // namespace itk

#endif
