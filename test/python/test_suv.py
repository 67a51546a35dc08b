"""SUV and the weights of frames, from files that pydicom and nibabel write, against closed forms."""

import csv
import json
import subprocess
from pathlib import Path

import nibabel
import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from pydicom import uid

SHAPE = (3, 6, 8)
STORED = np.random.default_rng(0).integers(500, 4000, SHAPE).astype("u2")
HALF_LIFE, DOSE, WEIGHT = 6586.2, 370e6, 70
UNDECAYED = 1000 * WEIGHT / DOSE
# The frames of the dynamic scan: seconds after the injection, seconds, and multiples of the stored values.
STARTS, DURATIONS, LEVELS = np.array([2400, 3000, 3300, 3600]), np.array([600, 300, 300, 1200]), np.array([9, 1, 2, 4])


def factor(seconds):
    return UNDECAYED * 2 ** (seconds / HALF_LIFE)


def uncorrected_factor(start, duration):
    """The dose that is left, averaged over the frame by quadrature."""
    return UNDECAYED / np.mean(2 ** -((start + (np.arange(1000) + 0.5) * duration / 1000) / HALF_LIFE))


def clock(seconds):
    """The injection is at ten."""
    return f"{10 + seconds // 3600:02}{seconds // 60 % 60:02}{seconds % 60:02}"


def item(**tags):
    data = pydicom.Dataset()
    data.update({name: value for name, value in tags.items() if value is not None})
    return data


def instance(pixels, **tags):
    tracer = {
        "RadionuclideTotalDose": DOSE,
        "RadionuclideHalfLife": HALF_LIFE,
        "RadiopharmaceuticalStartTime": "100000",
    }
    tracer |= {name: tags.pop(name) for name in list(tags) if name.startswith("Radio")}
    common = {"SOPClassUID": uid.PositronEmissionTomographyImageStorage, "SOPInstanceUID": uid.generate_uid()}
    common |= {"SeriesInstanceUID": "1.2.3", "Modality": "PT", "Rows": SHAPE[1], "Columns": SHAPE[2]}
    common |= {"SamplesPerPixel": 1, "PhotometricInterpretation": "MONOCHROME2", "PixelRepresentation": 0}
    common |= {"BitsAllocated": 16, "BitsStored": 16, "HighBit": 15, "PatientWeight": WEIGHT}
    common |= {"PixelSpacing": [1, 1], "ImageOrientationPatient": [1, 0, 0, 0, 1, 0]}
    data = item(**common | tags, RadiopharmaceuticalInformationSequence=[item(**tracer)])
    data.add_new("PixelData", "OW", pixels.tobytes())
    return data


def save(data, folder):
    Path(folder).mkdir(exist_ok=True)
    data.file_meta = pydicom.FileMetaDataset()
    data.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian
    data.save_as(f"{folder}/{data.SOPInstanceUID}", enforce_file_format=True)


def series(private=(), **tags):
    """One frame, an hour after the injection. A tuple has a value for each slice."""
    usual = {"Units": "BQML", "DecayCorrection": "START", "CorrectedImage": ["ATTN", "DECY"]}
    usual |= {"SeriesDate": "20240301", "SeriesTime": "110000", "AcquisitionDate": "20240301"}
    usual |= {"AcquisitionTime": "110200", "ActualFrameDuration": 600_000}
    for k, plane in enumerate(STORED):
        own = {name: value[k] if isinstance(value, tuple) else value for name, value in (usual | tags).items()}
        data = instance(plane, ImagePositionPatient=[0, 0, k], **own)
        for group, creator, element, kind, value in private:
            data.private_block(group, creator, create=True).add_new(element, kind, value)
        save(data, "scan")
    return "scan"


def dynamic_series(**tags):
    for start, duration, level in zip(STARTS, DURATIONS, LEVELS, strict=True):
        own = {"AcquisitionTime": clock(start), "ActualFrameDuration": 1000 * int(duration), "RescaleSlope": int(level)}
        series(**own | {"SeriesTime": clock(STARTS[0])} | tags)
    return "scan"


def enhanced(**tags):
    groups = [
        item(
            PlanePositionSequence=[item(ImagePositionPatient=[0, 0, k])],
            PixelValueTransformationSequence=[item(RescaleSlope=int(level), RescaleType="Bq/ml")],
            FrameContentSequence=[
                item(FrameAcquisitionDateTime=f"20240301{clock(start)}", FrameAcquisitionDuration=1000.0 * duration)
            ],
        )
        for start, duration, level in zip(STARTS, DURATIONS, LEVELS, strict=True)
        for k in range(SHAPE[0])
    ]
    tags |= {"SOPClassUID": uid.EnhancedPETImageStorage, "NumberOfFrames": len(groups), "RadionuclideTotalDose": 370}
    tags |= {"RadiopharmaceuticalStartTime": None, "RadiopharmaceuticalStartDateTime": "20240301100000"}
    save(instance(np.tile(STORED, (4, 1, 1)), PerFrameFunctionalGroupsSequence=groups, **tags), "scan")
    return "scan"


SIDECAR = {"Units": "Bq/mL", "BodyWeight": WEIGHT, "InjectedRadioactivity": 370, "InjectedRadioactivityUnits": "MBq"}
SIDECAR |= {"TracerRadionuclide": "F18", "TimeZero": "11:00:00", "InjectionStart": -3600}
SIDECAR |= {"ImageDecayCorrected": True, "ImageDecayCorrectionTime": 0, "FrameTimesStart": [0], "FrameDuration": [600]}
DYNAMIC = {"FrameTimesStart": (STARTS - 3600).tolist(), "FrameDuration": DURATIONS.tolist()}


def nifti(path="scan.nii.gz", levels=(1,), voxels=STORED, **fields):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    frames = np.squeeze(voxels.T[..., None] * np.float32(levels))
    nibabel.Nifti1Image(frames, np.diag([-1.0, -1, 1, 1])).to_filename(path)
    fields = {name: value for name, value in (SIDECAR | fields).items() if value is not None}
    Path(path.split(".")[0] + ".json").write_text(json.dumps(fields, ensure_ascii=False), "utf-8-sig")
    return path


def dynamic_nifti(**fields):
    return nifti(levels=LEVELS, **DYNAMIC | fields)


@pytest.fixture
def push(executable):
    def run(scan, *options):
        sitk.WriteImage(sitk.GetImageFromArray(np.zeros((*SHAPE, 3), np.float32)), "still.nrrd")
        words = [executable, "push", scan, "still.nrrd", "-o", "read.nrrd", "--quiet", *options]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def expect(push):
    def check(factors, scan, *options):
        result = push(scan, *options)
        assert result.returncode == 0, result.stderr
        values = sitk.GetArrayFromImage(sitk.ReadImage("read.nrrd"))
        np.testing.assert_allclose(values, STORED * np.reshape(factors, (-1, 1, 1)), rtol=1e-5)

    return check


@pytest.fixture
def refusal(push):
    def message(scan, *options):
        result = push(scan, *options)
        assert result.returncode == 1
        return result.stderr

    return message


MIDNIGHT = {"SeriesTime": "002000", "AcquisitionTime": "002000", "RadiopharmaceuticalStartTime": "233000"}
BEDS = {"AcquisitionTime": ("111000", "110500", "110000"), "ActualFrameDuration": 300_000}
UNCORRECTED = {"DecayCorrection": "NONE", "CorrectedImage": ["ATTN"]}
MEAN_ACTIVITY_TIME = HALF_LIFE * np.log2(uncorrected_factor(0, 300) / UNDECAYED)
PHILIPS = 0x7053, "Philips PET Private Group"
SERIES = {
    "start": ({}, factor(3600)),
    "admin": ({"DecayCorrection": "ADMIN", "RadionuclideHalfLife": None}, UNDECAYED),
    "none": (BEDS | UNCORRECTED, [uncorrected_factor(start, 300) for start in (4200, 3900, 3600)]),
    "midnight": (MIDNIGHT, factor(3000)),
    "midnight after a leap day": (MIDNIGHT | {"RadiopharmaceuticalStartDateTime": "20240229233500"}, factor(2700)),
    "midnight between beds": (
        MIDNIGHT | UNCORRECTED | {"AcquisitionDate": None, "AcquisitionTime": ("234500", "235500", "000500")},
        [uncorrected_factor(start, 600) for start in (900, 1500, 2100)],
    ),
    "a date alone": ({"RadiopharmaceuticalStartDateTime": "20240301"}, factor(3600)),
    "zones": (
        {"RadiopharmaceuticalStartDateTime": "20240301040000-0500", "TimezoneOffsetFromUTC": "+0100"},
        factor(3600),
    ),
    "days": (
        {"RadiopharmaceuticalStartDateTime": "20240226110000", "RadionuclideHalfLife": 282276},
        UNDECAYED * 2 ** (4 * 86400 / 282276),
    ),
    "first acquisition": (BEDS | {"SeriesTime": "110700", "FrameReferenceTime": (600e3, 300e3, 0)}, factor(3600)),
    "reference times": (
        BEDS
        | {
            "SeriesDate": "20240305",
            "FrameReferenceTime": tuple(f"{1000 * (start + MEAN_ACTIVITY_TIME):.3f}" for start in (900, 600, 300)),
        },
        factor(3300),
    ),
    "ge": ({"SeriesTime": "150000", "private": [(9, "GEMS_PETD_01", 0x0D, "DT", "20240301105000.00")]}, factor(3000)),
    "not ge": ({"SeriesTime": "150000", "private": [(9, "OTHER", 0x0D, "DT", "20240301105000")]}, factor(3720)),
    "philips suv": ({"Units": "CNTS", "private": [(0x7053, "OTHER", 0, "DS", 7), (*PHILIPS, 0, "DS", 0.002)]}, 0.002),
    "philips activity": (
        {"Units": "CNTS", "private": [(*PHILIPS, 0, "DS", 0), (*PHILIPS, 9, "DS", 3)]},
        3 * factor(3600),
    ),
    "suv already": ({"Units": "GML", "SUVType": "BW", "PatientWeight": None}, 1),
    "mouse": ({"PatientWeight": 0.025, "RadionuclideTotalDose": 1e7, "DecayCorrection": "ADMIN"}, 25 / 1e7),
}


@pytest.mark.parametrize("case", SERIES)
def test_dicom(expect, case):
    tags, factors = SERIES[case]
    expect(factors, series(**tags), "--suv")


@pytest.mark.parametrize(
    ("tags", "cause"),
    [({"PatientWeight": weight}, "PatientWeight (0010,1030)") for weight in (None, 0, 0.07, 1, 70000)]
    + [({"RadionuclideTotalDose": dose}, "RadionuclideTotalDose") for dose in (None, 370, 370e3, 370e12)]
    + [({"RadionuclideHalfLife": seconds}, "half-life") for seconds in (1.83, 109.77, 6586200)]
    + [
        ({"RadionuclideHalfLife": None}, "RadionuclideHalfLife (0018,1075) is missing"),
        ({"RadionuclideCodeSequence": [item(CodeMeaning="^11^Carbon")]}, "^11^Carbon is 1221.8"),
        ({"RadionuclideHalfLife": 282276}, "add RadiopharmaceuticalStartDateTime"),
        ({"RadiopharmaceuticalStartTime": None}, "injection time is missing"),
        ({"RadiopharmaceuticalStartTime": "113000"}, "injection 30 min after SeriesTime"),
        ({"RadiopharmaceuticalStartDateTime": "20240201110000"}, "29 days before"),
        ({"SeriesTime": None, "AcquisitionTime": None}, "AcquisitionTime (0008,0032) is missing"),
        ({"DecayCorrection": None}, "DecayCorrection (0054,1102) is missing"),
        (UNCORRECTED | {"ActualFrameDuration": None}, "ActualFrameDuration"),
        ({"CorrectedImage": ["DECY"]}, "attenuation"),
        ({"CorrectedImage": ["ATTN"]}, "lacks DECY"),
        ({"Units": "CNTS"}, "is CNTS"),
        ({"Units": "GML", "SUVType": "LBM"}, "SUVType (0054,1006) is LBM"),
        ({"Units": None, "RescaleType": "g/ml{SUVlbm}"}, "not by body weight"),
    ],
)
def test_dicom_faults_matter_only_for_suv(expect, refusal, tags, cause):
    assert cause in refusal(series(**tags), "--suv")
    expect(1, "scan")


FORMS = {"dicom": dynamic_series, "enhanced": enhanced, "sidecar": dynamic_nifti}


@pytest.mark.parametrize("form", FORMS)
def test_frames(expect, refusal, form):
    scan = FORMS[form]()
    for frames, weights in {
        "mean": DURATIONS,
        "3-4": [0, 0, 1, 4],
        "50-60min": [0, 1, 1, 0],
        "50-70min": [0, 300, 300, 600],
        "2940-3330s": [60, 300, 30, 0],
        "55min-1.35h": [0, 0, 300, 1200],
    }.items():
        expect(np.average(LEVELS, weights=weights), scan, "--frames", frames)
    expect(LEVELS.mean(), scan, "--frames", "mean", "--frame-weights", "equal")
    assert "runs from 40 min to 80 min" in refusal(scan, "--frames", "70-90min")


def test_frames_in_suv(expect):
    mean = np.average(LEVELS, weights=DURATIONS)
    expect(mean * factor(2400), dynamic_series(), "--suv", "--frames", "mean")
    expect(mean * factor(3600), dynamic_nifti(), "--suv", "--frames", "mean")


def test_enhanced_suv(expect):
    scan = enhanced(DecayCorrected="YES", DecayCorrectionDateTime="20240301103000")
    expect(LEVELS[0] * factor(1800), scan, "--suv", "--frames", "1")


@pytest.mark.parametrize(
    ("form", "fields"),
    [("dicom", UNCORRECTED), ("enhanced", {"DecayCorrected": "NO"}), ("sidecar", {"ImageDecayCorrected": False})],
)
def test_uncorrected_frames_are_corrected_before_their_mean(expect, form, fields):
    factors = LEVELS * np.vectorize(uncorrected_factor)(STARTS, DURATIONS)
    expect(np.average(factors, weights=DURATIONS), FORMS[form](**fields), "--suv", "--frames", "mean")


def test_frames_without_times(expect, refusal):
    expect(LEVELS.mean(), dynamic_series(ActualFrameDuration=None), "--frames", "mean")
    assert "ActualFrameDuration" in refusal("scan", "--frames", "50-70min")
    assert "lists 3 frames, but the image has 4" in refusal(dynamic_nifti(FrameDuration=[1, 2, 3]), "--frames", "mean")
    assert "in seconds" in refusal(dynamic_nifti(FrameDuration=(1000 * DURATIONS).tolist()), "--frames", "50-70min")
    Path("scan.json").unlink()
    expect(LEVELS.mean(), "scan.nii.gz", "--frames", "mean")
    assert "no sidecar scan.json" in refusal("scan.nii.gz", "--frames", "50-70min")


def test_a_static_scan_must_cover_the_window(expect, refusal):
    expect(1, series(**BEDS), "--frames", "60-75min")
    assert "covers only 10 min" in refusal("scan", "--frames", "50-70min")


@pytest.mark.parametrize("window", ["70-50min", "50min", "50-70mm", "-5-10min", "50min-70", "5-5s"])
def test_windows_that_are_not(push, window):
    assert push(nifti(), f"--frames={window}").returncode == 2


CONVERTED = dict.fromkeys(SIDECAR) | {"Units": "BQML", "PatientWeight": WEIGHT, "RadionuclideTotalDose": DOSE}
CONVERTED |= {"RadionuclideHalfLife": HALF_LIFE, "DecayCorrection": "START", "AcquisitionTime": "00:22:0.000000"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, factor(3600)),
        ({"ImageDecayCorrectionTime": -3600}, UNDECAYED),
        ({"InjectionStart": 30}, factor(-30)),
        ({"BodyWeight": " 70.0", "InjectionStart": "-3600", "ImageDecayCorrected": "True"}, factor(3600)),
        ({"Units": "kBq/cc", "InjectedRadioactivity": 10, "InjectedRadioactivityUnits": "mCi"}, 1000 * factor(3600)),
        ({"InjectedRadioactivity": 1e4, "InjectedRadioactivityUnits": "\u00b5Ci"}, factor(3600)),
        ({"BodyWeight": 70000, "BodyWeightUnits": "g", "RadionuclideHalfLife": "n/a"}, factor(3600)),
        ({"TracerRadionuclide": "[11C]"}, UNDECAYED * 2 ** (3600 / 1221.8)),
        (dict.fromkeys(SIDECAR) | {"Units": "g/mL"}, 1),
        (CONVERTED | {"DecayCorrection": "ADMIN"}, UNDECAYED),
        (CONVERTED | {"SeriesTime": "00:20:00", "RadiopharmaceuticalStartTime": "23:30:00"}, factor(3000)),
    ],
)
def test_sidecars(expect, fields, expected):
    expect(expected, nifti(**fields), "--suv")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"BodyWeight": "n/a"}, "body weight is missing"),
        ({"BodyWeight": "70,5"}, 'BodyWeight in scan.json has "70,5"'),
        ({"BodyWeight": 70000}, "BodyWeight in scan.json gives"),
        ({"InjectedRadioactivity": DOSE}, "InjectedRadioactivity in scan.json gives"),
        ({"InjectedRadioactivityUnits": "n/a"}, "InjectedRadioactivityUnits in scan.json is missing"),
        ({"TracerRadionuclide": "FDG"}, "TracerRadionuclide in scan.json is FDG"),
        ({"RadionuclideHalfLife": 109.77}, "that of F18"),
        ({"InjectionStart": 3600}, "uptake time is negative"),
        ({"InjectionStart": -3600e3}, "uptake time is not plausible"),
        ({"ImageDecayCorrectionTime": None}, "ImageDecayCorrectionTime in scan.json is missing"),
        ({"ImageDecayCorrected": None}, "ImageDecayCorrected in scan.json is missing"),
        ({"Units": "SUVR"}, "Units in scan.json is SUVR"),
        ({"Units": "g/ml{SUVlbm}"}, "not by body weight"),
        ({"BodyWeight": float("nan")}, "not valid JSON; correct line 1"),
        (CONVERTED, "InjectionStart in scan.json is missing"),
    ],
)
def test_sidecar_faults_matter_only_for_suv(expect, refusal, fields, cause):
    assert cause in refusal(nifti(**fields), "--suv")
    expect(1, "scan.nii.gz")


def test_a_bids_dataset(expect, refusal):
    scan = nifti("bids/sub-01/ses-b/pet/sub-01_ses-b_trc-FDG_pet.nii", BodyWeight=None, Units=None)
    Path("bids/pet.json").write_text('{"Units": "MBq/mL", "InjectionStart": 0}')
    Path("bids/trc-FDG_pet.json").write_text('{"Units": "Bq/mL"}')
    Path("bids/trc-PIB_pet.json").write_text('{"Units": "kBq/mL"}')
    assert "participants.tsv" in refusal(scan, "--suv")
    Path("bids/participants.tsv").write_text("participant_id\tweight\r\nsub-02\t50\r\nsub-01\t140\r\n", "utf-8-sig")
    expect(2 * factor(3600), scan, "--suv")
    Path("bids/participants.json").write_text('{"weight": {"Units": "lb"}}')
    sessions = Path("bids/sub-01/sub-01_sessions.tsv")
    sessions.write_text("session_id\tbody_weight\nses-a\t35\nses-b\tn/a\n")
    expect(2 * 0.45359237 * factor(3600), scan, "--suv")
    sessions.write_text("session_id\tbody_weight\nses-a\t35\nses-b\t70\n")
    expect(factor(3600), scan, "--suv")


def test_a_model_reads_new_scans_as_it_read_its_own(command, executable):
    """The labels differ only in SUV, through the dose, and the mask has no sidecar."""
    random = np.random.default_rng(1)
    for number in range(12):
        label, dose = [("high", 185), ("low", 370)][number % 2]
        voxels = STORED * random.uniform(0.9, 1.1, SHAPE)
        nifti(f"scans/{label}/{number}.nii", LEVELS, voxels, InjectedRadioactivity=dose, **DYNAMIC)
    sitk.WriteImage(sitk.GetImageFromArray(np.ones(SHAPE, "u1")), "mask.nii")
    command("fit", "scans", "-o", "model.h5", "--suv", "--frames", "3000-4200s", "--mask", "mask.nii", "--quiet")
    assert "frames: 50-70min" in command("info", "model.h5")

    level = np.average(LEVELS, weights=[0, 1, 1, 2])
    static = {"levels": [level], "FrameTimesStart": [-600], "FrameDuration": [1200]}
    scans = [nifti("heavy.nii", BodyWeight=2 * WEIGHT, **static), nifti("usual.nii", **static)]
    scans.append(series(AcquisitionTime="105000", SeriesTime="105000", ActualFrameDuration=1200_000, RescaleSlope=5.9))
    command("classify", "model.h5", *scans, "-o", "labels.csv", "--quiet")
    rows = csv.DictReader(Path("labels.csv").read_text().splitlines())
    assert [row["predicted"] for row in rows] == ["high", "low", "high"]

    words = [executable, "classify", "model.h5", nifti("late.nii"), "-o", "late.csv"]
    assert "covers only 10 min" in subprocess.run(words, capture_output=True, text=True, check=False).stderr


def test_a_model_of_suv_images_takes_suv_for_new_scans(command):
    random = np.random.default_rng(2)
    for number in range(12):
        label, dose = [("high", 185), ("low", 370)][number % 2]
        suv = factor(3600) * 370 / dose
        nifti(f"suv/{label}/{number}.nii", [suv], STORED * random.uniform(0.9, 1.1, SHAPE))
        nifti(f"new/{label}/{number}.nii", [1], STORED * random.uniform(0.9, 1.1, SHAPE), InjectedRadioactivity=dose)
    command("fit", "suv", "-o", "model.h5", "--use-total", "--quiet")
    command("evaluate", "new", "--model", "model.h5", "-o", "test", "--suv", "--frames", "60-70min", "--quiet")
    assert json.loads(Path("test/metrics.json").read_text())["accuracy"] == 1


def test_a_pair_keeps_its_ratio_in_suv(command):
    summary = command("map", series(), nifti(BodyWeight=1.5 * WEIGHT), "-o", "field.nrrd", "--suv", "--json")
    assert json.loads(summary)["total_ratio"] == pytest.approx(1.5, rel=1e-5)
