#ifndef lot_io_dicom_DicomParser_h
#define lot_io_dicom_DicomParser_h

#include "io/dicom/DicomFile.h"

namespace itk::lot
{
/** Walks the elements of a stream from its current position, as PS3.5 section 7 lays them out. It throws rather than
 * pass the end of the stream, or of the item that it is in. */
class DicomParser
{
public:
  explicit DicomParser(std::istream & stream);

  /** Reads group 2, if it comes next. */
  void
  ReadMetaInformation(DicomItem & elements);

  /** Reads up to the end of the pixels. */
  void
  ReadDataSet(DicomFile & file);

  /** Whether the next few elements are short, in order, and of the groups that open a file. */
  bool
  OpensPlausibly();

private:
  struct Encoding
  {
    bool isExplicit;
    bool isBigEndian;
  };

  struct Head
  {
    DicomTag      tag{};
    std::string   type;
    std::uint64_t length{};
  };

  void
  Require(std::uint64_t count) const;
  std::string
  Read(std::uint64_t count);
  std::string
  Peek(std::uint64_t count);
  void
  Skip(std::uint64_t count);

  Encoding
  FindEncoding();
  Head
  ReadHead(Encoding encoding);
  void
  ReadValue(const Head & head, Encoding encoding, unsigned int depth, DicomItem & elements);
  /** Calls `visit` with each head until the length is used up or, if it is undefined, until the delimiter. */
  template <typename TVisit>
  void
  ForEachHead(std::uint64_t length, DicomTag delimiter, Encoding encoding, const TVisit & visit);
  DicomPixelData
  LocatePixels(const Head & head, Encoding encoding);

  std::istream & m_Stream;
  std::uint64_t  m_Position;
  std::uint64_t  m_Size;
};
} // namespace itk::lot

#endif
