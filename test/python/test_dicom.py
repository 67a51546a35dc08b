"""One random volume, written by pydicom in each form, must read back as the same physical image."""

import io
from pathlib import Path

import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate, generate_frames
from scipy.spatial.transform import Rotation

# By slice, row and column. Each slice has a range of its own, and so a slope of its own.
SHAPE = (5, 32, 36)
VOLUME = np.random.default_rng(0).uniform(50, 1000, SHAPE) * np.linspace(0.4, 1, SHAPE[0])[:, None, None]
SPACING = np.array([2.0, 3.0, 4.5])
ORIGIN = np.array([-20.0, 31.0, -40.5])

# The columns are the directions along a row, down a column and from slice to slice.
ORIENTATIONS = {
    "axial": np.eye(3),
    "reversed": np.diag([1.0, 1, -1]),
    "prone": np.diag([-1.0, -1, 1]),
    "coronal": np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]]),
    "sagittal": np.array([[0.0, 0, 1], [1, 0, 0], [0, -1, 0]]),
    "oblique": Rotation.from_rotvec([0.3, -0.5, 0.8]).as_matrix(),
}


def item(**tags):
    data = pydicom.Dataset()
    data.update(tags)
    return data


def decimals(numbers):
    return [f"{number:.6f}" for number in numbers]


def mapping(code, last, **tags):
    data = item(MeasurementUnitsCodeSequence=[item(CodeValue=code, CodingSchemeDesignator="UCUM")], **tags)
    data.add_new("RealWorldValueFirstValueMapped", "US", 0)
    data.add_new("RealWorldValueLastValueMapped", "US", last)
    return data


class Scan:
    """The volume as stored numbers, with the tags that say where each slice lies and what it stands for."""

    def __init__(self, orientation="axial", scaling="slopes", dtype="u2", bits=None):
        self.axes, self.dtype = ORIENTATIONS[orientation], np.dtype(dtype)
        self.bits = bits or 8 * self.dtype.itemsize
        self.stored, self.scales, self.values = zip(*(self.quantize(plane, scaling) for plane in VOLUME), strict=True)
        self.positions = [decimals(ORIGIN + k * SPACING[2] * self.axes[:, 2]) for k in range(SHAPE[0])]
        self.cosines = decimals(self.axes.T[:2].ravel())
        self.measures = {"PixelSpacing": decimals(SPACING[1::-1]), "SliceThickness": 7}

    def quantize(self, plane, scaling):
        if self.dtype.kind == "f":
            return plane.astype(self.dtype), {}, plane
        top = 2 ** (min(self.bits, 24) - 1) - 1
        if scaling == "none":
            return np.round(plane).astype(self.dtype), {}, np.round(plane)
        if scaling == "table":
            stored, table = np.round(np.sqrt(plane)).astype(self.dtype), np.arange(40.0) ** 2
            tables = [mapping("Bq/ml", 39, RealWorldValueLUTData=list(table))]
            return stored, {"RealWorldValueMappingSequence": tables}, table[stored]
        slope = float(f"{(VOLUME if scaling == 'shared' else plane).max() / (top - 1):.8g}")
        intercept = 15 if scaling in ("intercepts", "mapping") else 0
        if self.dtype.kind == "i":
            # Values below the intercept are stored as negative numbers.
            intercept = 300
        stored = np.round((plane - intercept) / slope)
        tags = {"RescaleSlope": slope, "RescaleIntercept": intercept}
        if scaling == "mapping":
            tags = {"RescaleSlope": 3, "RescaleIntercept": 1}
            tags["RealWorldValueMappingSequence"] = [
                mapping("g/ml{SUVbw}", top, RealWorldValueSlope=0.5, RealWorldValueIntercept=0.0),
                mapping("Bq/ml", top, RealWorldValueSlope=slope, RealWorldValueIntercept=float(intercept)),
            ]
        return stored.astype(self.dtype), tags, stored * slope + intercept

    def share(self, k, divisor):
        return (self.stored[k] / divisor).astype(self.dtype)

    def instance(self, sop_class, name, planes, **tags):
        data = item(SOPClassUID=sop_class, SOPInstanceUID=uid.generate_uid(entropy_srcs=[name]), Modality="PT")
        data.update({"SeriesInstanceUID": "1.2.3", "SeriesNumber": 3, "Rows": SHAPE[1], "Columns": SHAPE[2]})
        data.update({"SamplesPerPixel": 1, "PhotometricInterpretation": "MONOCHROME2", **tags})
        data.BitsAllocated = 8 * self.dtype.itemsize
        pixels = np.array(planes)
        if self.dtype.kind == "f":
            data.update({"FloatPixelData" if data.BitsAllocated == 32 else "DoubleFloatPixelData": pixels.tobytes()})
        else:
            data.BitsStored, data.HighBit, data.PixelRepresentation = (
                self.bits,
                self.bits - 1,
                int(self.dtype.kind == "i"),
            )
            if self.bits < data.BitsAllocated:
                # The bits above the stored ones may hold anything.
                pixels = pixels ^ self.dtype.type(1 << (data.BitsAllocated - 2))
            data.add_new("PixelData", "OB" if data.BitsAllocated == 8 else "OW", pixels.tobytes())
        data.file_meta = pydicom.FileMetaDataset()
        data.file_meta.TransferSyntaxUID = uid.ExplicitVRLittleEndian
        return data

    def slices(self, sop_class=uid.PositronEmissionTomographyImageStorage, divisor=1, **tags):
        return [
            self.instance(
                sop_class,
                f"{k} {divisor}",
                [self.share(k, divisor)],
                ImagePositionPatient=self.positions[k],
                ImageOrientationPatient=self.cosines,
                NumberOfSlices=SHAPE[0],
                **self.measures | self.scales[k] | tags,
            )
            for k in range(SHAPE[0])
        ]

    def enhanced(self, contents=((1, {}),)):
        """Each content is a divisor of the values, and its frames' own tags. The frames are shuffled."""
        groups, planes = [], []
        for index in np.random.default_rng(1).permutation(len(contents) * SHAPE[0]):
            (divisor, content), k = contents[index // SHAPE[0]], index % SHAPE[0]
            rescaling = dict(self.scales[k])
            group = item(
                PlanePositionSequence=[item(ImagePositionPatient=self.positions[k])],
                FrameContentSequence=[item(**content)],
                RealWorldValueMappingSequence=rescaling.pop("RealWorldValueMappingSequence", []),
                PixelValueTransformationSequence=[item(**rescaling)],
            )
            groups.append(group)
            planes.append(self.share(k, divisor))
        shared = item(
            PixelMeasuresSequence=[item(**self.measures)],
            PlaneOrientationSequence=[item(ImageOrientationPatient=self.cosines)],
        )
        tags = {"SharedFunctionalGroupsSequence": [shared], "PerFrameFunctionalGroupsSequence": groups}
        return [self.instance(uid.EnhancedPETImageStorage, str(contents), planes, NumberOfFrames=len(planes), **tags)]

    def step(self):
        """From slice to slice along the normal."""
        return SPACING[2] * round(np.linalg.det(self.axes))

    def nuclear(self, divisors=(1,)):
        detector = item(ImagePositionPatient=self.positions[0], ImageOrientationPatient=self.cosines)
        data = self.instance(
            uid.NuclearMedicineImageStorage,
            "nuclear",
            [self.share(k, divisor) for divisor in divisors for k in range(SHAPE[0])],
            NumberOfFrames=SHAPE[0] * len(divisors),
            DetectorInformationSequence=[detector],
            SpacingBetweenSlices=self.step(),
            SliceVector=list(range(1, SHAPE[0] + 1)) * len(divisors),
            TimeSlotVector=[divisor for divisor in divisors for _ in self.stored],
            **self.measures | self.scales[0],
        )
        return [data]

    def dose(self):
        data = self.instance(
            uid.RTDoseStorage,
            "dose",
            self.stored,
            NumberOfFrames=SHAPE[0],
            ImagePositionPatient=self.positions[0],
            ImageOrientationPatient=self.cosines,
            GridFrameOffsetVector=decimals(self.step() * np.arange(SHAPE[0])),
            DoseGridScaling=self.scales[0]["RescaleSlope"],
            **self.measures,
        )
        return [data]


def planes_of(data):
    return np.frombuffer(data.PixelData, f"<u{data.BitsAllocated // 8}").reshape(-1, *SHAPE[1:])


def compress(data, syntax, encode):
    """Each frame is split in two fragments, with no table of offsets."""
    data.PixelData = encapsulate([encode(plane) for plane in planes_of(data)], fragments_per_frame=2, has_bot=False)
    data["PixelData"].VR, data.file_meta.TransferSyntaxUID = "OB", syntax


def jpeg_2000(plane):
    code = io.BytesIO()
    Image.fromarray(plane).save(code, "JPEG2000", no_jp2=True)
    return code.getvalue()


def lossless_jpeg(plane):
    sitk.WriteImage(sitk.GetImageFromArray(plane), "plane.dcm", useCompression=True, compressor="JPEG")
    return next(generate_frames(pydicom.dcmread("plane.dcm").PixelData, number_of_frames=1))


def save(data, path, encoding):
    if encoding == "rle":
        data.compress(uid.RLELossless, encoding_plugin="pydicom", generate_instance_uid=False)
    elif encoding == "jpeg":
        compress(data, uid.JPEGLosslessSV1, lossless_jpeg)
    elif encoding == "jpeg 2000":
        compress(data, uid.JPEG2000Lossless, jpeg_2000)
    elif encoding == "big-endian":
        data.PixelData, data.file_meta.TransferSyntaxUID = planes_of(data).byteswap().tobytes(), uid.ExplicitVRBigEndian
    elif encoding == "implicit":
        data.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian
    elif encoding == "deflated":
        data.file_meta.TransferSyntaxUID = uid.DeflatedExplicitVRLittleEndian
    elif encoding == "undefined lengths":
        for element in data.iterall():
            if element.VR == "SQ":
                element.is_undefined_length = True
                for each in element.value:
                    each.is_undefined_length_sequence_item = True
    elif encoding == "no preamble":
        del data.file_meta
        pydicom.dcmwrite(path, data, implicit_vr=True, little_endian=True)
        return
    pydicom.dcmwrite(path, data, enforce_file_format=True)


@pytest.fixture
def check(command):
    def read_back(scan, instances, *options, encoding="explicit"):
        Path("scan").mkdir()
        # The names have no ending, and do not follow the slices.
        for name, data in zip(np.random.default_rng(2).permutation(len(instances)), instances, strict=True):
            save(data, f"scan/{name}", encoding)

        # The stack runs along the normal, whichever way the slices were numbered.
        values, axes, origin = np.array(scan.values), scan.axes.copy(), ORIGIN
        if scan.step() < 0:
            values, origin = values[::-1], ORIGIN + (SHAPE[0] - 1) * SPACING[2] * axes[:, 2]
            axes[:, 2] *= -1
        field = sitk.GetImageFromArray(np.zeros((*SHAPE, 3), np.float32))
        field.SetSpacing(SPACING)
        field.SetOrigin(origin)
        field.SetDirection(axes.ravel())
        sitk.WriteImage(field, "still.nrrd")

        command(
            "push", "scan" if len(instances) > 1 else "scan/0", "still.nrrd", "-o", "read.nrrd", "--quiet", *options
        )
        image = sitk.ReadImage("read.nrrd")
        np.testing.assert_allclose(sitk.GetArrayFromImage(image), values, rtol=1e-4)
        np.testing.assert_allclose(image.GetSpacing(), SPACING, atol=1e-4)
        np.testing.assert_allclose(image.GetOrigin(), origin, atol=1e-4)
        np.testing.assert_allclose(image.GetDirection(), axes.ravel(), atol=1e-4)

    return read_back


FORMS = {
    "slices": Scan.slices,
    "zero spacing": lambda scan: scan.slices(SpacingBetweenSlices=0),
    "secondary capture": lambda scan: scan.slices(uid.SecondaryCaptureImageStorage),
    "monochrome1": lambda scan: scan.slices(PhotometricInterpretation="MONOCHROME1"),
    "enhanced": Scan.enhanced,
    "nuclear": Scan.nuclear,
    "dose": Scan.dose,
}
SLICED = ["slices", "enhanced"]


@pytest.mark.parametrize("orientation", ORIENTATIONS)
@pytest.mark.parametrize("form", FORMS)
def test_forms_and_orientations(check, form, orientation):
    scan = Scan(orientation, "shared" if form in ("nuclear", "dose") else "slopes")
    check(scan, FORMS[form](scan))


@pytest.mark.parametrize("scaling", ["none", "shared", "intercepts", "mapping", "table"])
@pytest.mark.parametrize("form", SLICED)
def test_scalings(check, form, scaling):
    scan = Scan("oblique", scaling)
    check(scan, FORMS[form](scan), encoding="implicit")


@pytest.mark.parametrize(
    ("dtype", "bits"),
    [(dtype, None) for dtype in ("u1", "i1", "i2", "u4", "i4", "f4", "f8")]
    + [("u2", 12), ("i2", 12), ("u4", 16), ("i4", 16)],
)
@pytest.mark.parametrize("form", SLICED)
def test_storage(check, form, dtype, bits):
    scan = Scan("coronal", dtype=dtype, bits=bits)
    check(scan, FORMS[form](scan))


@pytest.mark.parametrize(
    "encoding", ["implicit", "big-endian", "deflated", "undefined lengths", "no preamble", "rle", "jpeg", "jpeg 2000"]
)
@pytest.mark.parametrize("dtype", ["u1", "i2"])
@pytest.mark.parametrize("form", SLICED)
def test_encodings(check, form, dtype, encoding):
    scan = Scan("sagittal", dtype=dtype)
    check(scan, FORMS[form](scan), encoding=encoding)


@pytest.mark.parametrize("subsampling", [0, 1])
def test_a_colour_jpeg_of_odd_size(command, subsampling):
    code = io.BytesIO()
    Image.new("RGB", (5, 3), (200, 90, 30)).save(code, "JPEG", quality=100, subsampling=subsampling)
    data = Scan(dtype="u1").instance(uid.SecondaryCaptureImageStorage, "colour", [], Rows=3, Columns=5)
    data.update({"SamplesPerPixel": 3, "PhotometricInterpretation": "YBR_FULL_422", "PlanarConfiguration": 0})
    data.PixelData, data.file_meta.TransferSyntaxUID = encapsulate([code.getvalue()]), uid.JPEGBaseline8Bit
    save(data, "colour.dcm", "explicit")
    sitk.WriteImage(sitk.Image((5, 3), sitk.sitkVectorFloat32), "still.nrrd")
    command("push", "colour.dcm", "still.nrrd", "-o", "read.nrrd", "--channel", 2, "--quiet")
    np.testing.assert_allclose(sitk.GetArrayFromImage(sitk.ReadImage("read.nrrd")), 90, atol=1)


# The first frame holds the volume and the others a share of it. Instance numbers run the other way.
DIVISORS = (3, 1, 2)
DYNAMIC = {
    "reference times": lambda scan: [
        data
        for divisor in DIVISORS
        for data in scan.slices(divisor=divisor, FrameReferenceTime=divisor**3, InstanceNumber=9 - divisor)
    ],
    "acquisition times": lambda scan: [
        data
        for divisor in DIVISORS
        for data in scan.slices(
            divisor=divisor, FrameReferenceTime=0, AcquisitionTime=f"1{divisor}", InstanceNumber=9 - divisor
        )
    ],
    "gates": lambda scan: [
        data
        for divisor in DIVISORS
        for data in scan.slices(
            divisor=divisor, SeriesType="GATED\\IMAGE", TriggerTime=divisor, FrameReferenceTime=9 - divisor
        )
    ],
    "enhanced": lambda scan: scan.enhanced([(divisor, {"TemporalPositionIndex": divisor}) for divisor in DIVISORS]),
    "enhanced files": lambda scan: [
        data
        for divisor in DIVISORS
        for data in scan.enhanced(
            [(divisor, {"TemporalPositionIndex": 1, "FrameReferenceDateTime": f"2020010{divisor}10"})]
        )
    ],
    "nuclear": lambda scan: scan.nuclear(DIVISORS),
}


@pytest.mark.parametrize("form", DYNAMIC)
def test_frames(check, form):
    scan = Scan("reversed", "shared")
    check(scan, DYNAMIC[form](scan), "--frames", 1)
