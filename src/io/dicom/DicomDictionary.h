#ifndef lot_io_dicom_DicomDictionary_h
#define lot_io_dicom_DicomDictionary_h

#include "io/dicom/DicomTags.h"

/** The tags and UIDs that are read. The tags have the keywords of PS3.6. */
namespace itk::lot::dicom
{
inline constexpr DicomTag MediaStorageSOPClassUID = 0x0002'0002;
inline constexpr DicomTag TransferSyntaxUID = 0x0002'0010;
inline constexpr DicomTag ImageType = 0x0008'0008;
inline constexpr DicomTag SOPClassUID = 0x0008'0016;
inline constexpr DicomTag SOPInstanceUID = 0x0008'0018;
inline constexpr DicomTag SeriesDate = 0x0008'0021;
inline constexpr DicomTag AcquisitionDate = 0x0008'0022;
inline constexpr DicomTag AcquisitionDateTime = 0x0008'002a;
inline constexpr DicomTag SeriesTime = 0x0008'0031;
inline constexpr DicomTag AcquisitionTime = 0x0008'0032;
inline constexpr DicomTag Modality = 0x0008'0060;
inline constexpr DicomTag CodeValue = 0x0008'0100;
inline constexpr DicomTag CodeMeaning = 0x0008'0104;
inline constexpr DicomTag TimezoneOffsetFromUTC = 0x0008'0201;
inline constexpr DicomTag SeriesDescription = 0x0008'103e;
inline constexpr DicomTag PatientName = 0x0010'0010;
inline constexpr DicomTag PatientID = 0x0010'0020;
inline constexpr DicomTag PatientWeight = 0x0010'1030;
inline constexpr DicomTag SliceThickness = 0x0018'0050;
inline constexpr DicomTag SpacingBetweenSlices = 0x0018'0088;
inline constexpr DicomTag TriggerTime = 0x0018'1060;
inline constexpr DicomTag FrameTime = 0x0018'1063;
inline constexpr DicomTag FrameTimeVector = 0x0018'1065;
inline constexpr DicomTag RadiopharmaceuticalStartTime = 0x0018'1072;
inline constexpr DicomTag RadionuclideTotalDose = 0x0018'1074;
inline constexpr DicomTag RadionuclideHalfLife = 0x0018'1075;
inline constexpr DicomTag RadiopharmaceuticalStartDateTime = 0x0018'1078;
inline constexpr DicomTag LowRRValue = 0x0018'1081;
inline constexpr DicomTag ImagerPixelSpacing = 0x0018'1164;
inline constexpr DicomTag ActualFrameDuration = 0x0018'1242;
inline constexpr DicomTag SliceLocationVector = 0x0018'2005;
inline constexpr DicomTag NominalScannedPixelSpacing = 0x0018'2010;
inline constexpr DicomTag FrameAcquisitionDateTime = 0x0018'9074;
inline constexpr DicomTag FrameReferenceDateTime = 0x0018'9151;
inline constexpr DicomTag FrameAcquisitionDuration = 0x0018'9220;
inline constexpr DicomTag DecayCorrectionDateTime = 0x0018'9701;
inline constexpr DicomTag RadiopharmaceuticalAgentNumber = 0x0018'9729;
inline constexpr DicomTag DecayCorrected = 0x0018'9758;
inline constexpr DicomTag AttenuationCorrected = 0x0018'9759;
inline constexpr DicomTag SeriesInstanceUID = 0x0020'000e;
inline constexpr DicomTag SeriesNumber = 0x0020'0011;
inline constexpr DicomTag AcquisitionNumber = 0x0020'0012;
inline constexpr DicomTag InstanceNumber = 0x0020'0013;
inline constexpr DicomTag ImagePositionPatient = 0x0020'0032;
inline constexpr DicomTag ImageOrientationPatient = 0x0020'0037;
inline constexpr DicomTag TemporalPositionIdentifier = 0x0020'0100;
inline constexpr DicomTag TemporalPositionIndex = 0x0020'9128;
inline constexpr DicomTag NominalCardiacTriggerDelayTime = 0x0020'9153;
inline constexpr DicomTag InConcatenationTotalNumber = 0x0020'9163;
inline constexpr DicomTag ConcatenationFrameOffsetNumber = 0x0020'9228;
inline constexpr DicomTag NominalPercentageOfCardiacPhase = 0x0020'9241;
inline constexpr DicomTag NominalPercentageOfRespiratoryPhase = 0x0020'9245;
inline constexpr DicomTag NominalRespiratoryTriggerDelayTime = 0x0020'9255;
inline constexpr DicomTag SamplesPerPixel = 0x0028'0002;
inline constexpr DicomTag PhotometricInterpretation = 0x0028'0004;
inline constexpr DicomTag PlanarConfiguration = 0x0028'0006;
inline constexpr DicomTag NumberOfFrames = 0x0028'0008;
inline constexpr DicomTag FrameIncrementPointer = 0x0028'0009;
inline constexpr DicomTag Rows = 0x0028'0010;
inline constexpr DicomTag Columns = 0x0028'0011;
inline constexpr DicomTag PixelSpacing = 0x0028'0030;
inline constexpr DicomTag PixelAspectRatio = 0x0028'0034;
inline constexpr DicomTag CorrectedImage = 0x0028'0051;
inline constexpr DicomTag BitsAllocated = 0x0028'0100;
inline constexpr DicomTag BitsStored = 0x0028'0101;
inline constexpr DicomTag HighBit = 0x0028'0102;
inline constexpr DicomTag PixelRepresentation = 0x0028'0103;
inline constexpr DicomTag RescaleIntercept = 0x0028'1052;
inline constexpr DicomTag RescaleSlope = 0x0028'1053;
inline constexpr DicomTag RescaleType = 0x0028'1054;
inline constexpr DicomTag RedPaletteColorLookupTableDescriptor = 0x0028'1101;
inline constexpr DicomTag RedPaletteColorLookupTableData = 0x0028'1201;
inline constexpr DicomTag ModalityLUTSequence = 0x0028'3000;
inline constexpr DicomTag LUTDescriptor = 0x0028'3002;
inline constexpr DicomTag ModalityLUTType = 0x0028'3004;
inline constexpr DicomTag LUTData = 0x0028'3006;
inline constexpr DicomTag MeasurementUnitsCodeSequence = 0x0040'08ea;
inline constexpr DicomTag RealWorldValueMappingSequence = 0x0040'9096;
inline constexpr DicomTag RealWorldValueLastValueMapped = 0x0040'9211;
inline constexpr DicomTag RealWorldValueLUTData = 0x0040'9212;
inline constexpr DicomTag DoubleFloatRealWorldValueLastValueMapped = 0x0040'9213;
inline constexpr DicomTag DoubleFloatRealWorldValueFirstValueMapped = 0x0040'9214;
inline constexpr DicomTag RealWorldValueFirstValueMapped = 0x0040'9216;
inline constexpr DicomTag RealWorldValueIntercept = 0x0040'9224;
inline constexpr DicomTag RealWorldValueSlope = 0x0040'9225;
inline constexpr DicomTag EnergyWindowVector = 0x0054'0010;
inline constexpr DicomTag RadiopharmaceuticalInformationSequence = 0x0054'0016;
inline constexpr DicomTag DetectorVector = 0x0054'0020;
inline constexpr DicomTag DetectorInformationSequence = 0x0054'0022;
inline constexpr DicomTag PhaseVector = 0x0054'0030;
inline constexpr DicomTag PhaseInformationSequence = 0x0054'0032;
inline constexpr DicomTag RRIntervalVector = 0x0054'0060;
inline constexpr DicomTag NumberOfRRIntervals = 0x0054'0061;
inline constexpr DicomTag TimeSlotVector = 0x0054'0070;
inline constexpr DicomTag NumberOfTimeSlots = 0x0054'0071;
inline constexpr DicomTag SliceVector = 0x0054'0080;
inline constexpr DicomTag NumberOfSlices = 0x0054'0081;
inline constexpr DicomTag AngularViewVector = 0x0054'0090;
inline constexpr DicomTag TimeSliceVector = 0x0054'0100;
inline constexpr DicomTag NumberOfTimeSlices = 0x0054'0101;
inline constexpr DicomTag RadionuclideCodeSequence = 0x0054'0300;
inline constexpr DicomTag SeriesType = 0x0054'1000;
inline constexpr DicomTag Units = 0x0054'1001;
inline constexpr DicomTag SUVType = 0x0054'1006;
inline constexpr DicomTag DecayCorrection = 0x0054'1102;
inline constexpr DicomTag FrameReferenceTime = 0x0054'1300;
inline constexpr DicomTag ImageIndex = 0x0054'1330;
inline constexpr DicomTag ImagePlanePixelSpacing = 0x3002'0011;
inline constexpr DicomTag DoseUnits = 0x3004'0002;
inline constexpr DicomTag GridFrameOffsetVector = 0x3004'000c;
inline constexpr DicomTag DoseGridScaling = 0x3004'000e;
inline constexpr DicomTag SharedFunctionalGroupsSequence = 0x5200'9229;
inline constexpr DicomTag PerFrameFunctionalGroupsSequence = 0x5200'9230;
inline constexpr DicomTag FloatPixelData = 0x7fe0'0008;
inline constexpr DicomTag DoubleFloatPixelData = 0x7fe0'0009;
inline constexpr DicomTag PixelData = 0x7fe0'0010;
inline constexpr DicomTag Item = 0xfffe'e000;
inline constexpr DicomTag ItemDelimitationItem = 0xfffe'e00d;
inline constexpr DicomTag SequenceDelimitationItem = 0xfffe'e0dd;

/** These private tags are given as they lie in the first block of their group. */
inline constexpr DicomTag         GeScanDateTime = 0x0009'100d;
inline constexpr DicomTag         PhilipsSuvScaleFactor = 0x7053'1000;
inline constexpr DicomTag         PhilipsActivityScaleFactor = 0x7053'1009;
inline constexpr std::string_view GePetCreator = "GEMS_PETD_01";
inline constexpr std::string_view PhilipsPetCreator = "Philips PET Private Group";

inline constexpr std::string_view DeflatedSyntax = "1.2.840.10008.1.2.1.99";
inline constexpr std::string_view GeBigEndianPixelsSyntax = "1.2.840.113619.5.2";
inline constexpr std::string_view DirectoryClass = "1.2.840.10008.1.3.10";
inline constexpr std::string_view EnhancedPetClass = "1.2.840.10008.5.1.4.1.1.130";
inline constexpr std::string_view NuclearMedicineClass = "1.2.840.10008.5.1.4.1.1.20";
} // namespace itk::lot::dicom

#endif
