"""One random volume, stored by other programs in every format, orientation, scaling and unit, must read the same.

The reader is observed through `itk-lot push` along a field of zeros, which writes what it read, and refuses an image
that is not on the field's grid.
"""

import gzip
import itertools
import subprocess
from pathlib import Path

import h5py
import nibabel
import nrrd
import numpy as np
import pytest
import scipy.io
import SimpleITK as sitk
from nibabel.orientations import apply_orientation, inv_ornt_aff
from scipy.spatial.transform import Rotation

RANDOM = np.random.default_rng(0)
# Whole numbers, so that every type holds them.
VOXELS = RANDOM.integers(1, 120, (5, 6, 7)).astype(np.float32)
FRAMES = np.stack([VOXELS[::-1], VOXELS, 2 * VOXELS], -1)
VECTORS = RANDOM.uniform(-1, 1, (*VOXELS.shape, 3))
SPACING = np.array([2.0, 3.0, 4.0])
UPRIGHT = nibabel.affines.from_matvec(np.diag(SPACING), [-6, -3, -12])
TURN = Rotation.from_rotvec([0.3, -0.2, 0.5]).as_matrix()
OBLIQUE = nibabel.affines.from_matvec(TURN * SPACING, [11, -7, 5])
SHEARED = OBLIQUE @ nibabel.affines.from_matvec(np.eye(3) + 0.1 * np.eye(3, k=1))
ORIENTATIONS = [
    np.column_stack([order, flips])
    for order in itertools.permutations(range(3))
    for flips in itertools.product([1, -1], repeat=3)
]
FROM_RAS = {"RAS": [1, 1, 1], "LAS": [-1, 1, 1], "LPS": [-1, -1, 1]}
SPACES = {"RAS": "right-anterior-superior", "LAS": "left-anterior-superior", "LPS": "left-posterior-superior"}
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"]


def scale(affine, factors):
    return np.diag([*np.broadcast_to(factors, 3), 1]) @ affine


def save_field(name, vectors, affine, intent="vector", unit="mm"):
    image = nibabel.Nifti1Image(vectors[:, :, :, np.newaxis].astype(np.float32), affine)
    image.header.set_intent(intent)
    image.header.set_xyzt_units(unit)
    nibabel.save(image, name)
    return name


def save_nifti(name, voxels, affine, form="sform"):
    image = nibabel.Nifti1Image(voxels, None, dtype=voxels.dtype)
    image.set_qform(affine, int(form == "qform"))
    image.set_sform(affine, int(form == "sform"))
    nibabel.save(image, name)
    return name


def save_nrrd(name, voxels, affine, space="LPS", extra=None, **header):
    """The extra axis is a position and a kind. In the voxels, it comes last."""
    stored = scale(affine, FROM_RAS[space])
    directions, kinds = list(stored[:3, :3].T), ["domain"] * 3
    if extra:
        directions.insert(extra[0], np.full(3, np.nan))
        kinds.insert(*extra)
        voxels = np.moveaxis(voxels, -1, extra[0])
    geometry = {"space": SPACES[space], "space directions": np.array(directions), "space origin": stored[:3, 3]}
    nrrd.write(name, voxels, geometry | {"kinds": kinds} | {key.replace("_", " "): header[key] for key in header})
    return name


def save_with_itk(name, voxels, affine):
    stored = scale(affine, FROM_RAS["LPS"])
    lengths = nibabel.affines.voxel_sizes(stored)
    image = sitk.GetImageFromArray(voxels.T)
    image.SetSpacing(lengths)
    image.SetOrigin(stored[:3, 3])
    image.SetDirection((stored[:3, :3] / lengths).ravel())
    sitk.WriteImage(image, name)
    return name


def save_analyze(name, voxels, affine):
    nibabel.save(nibabel.Spm2AnalyzeImage(voxels, affine), name)
    return name


def save_minc(name, voxels, affine):
    """MINC 2, whose axes are named for the world's nearest."""
    names = [f"{'xyz'[int(axis)]}space" for axis, _ in nibabel.io_orientation(affine)] + ["time"]
    steps = nibabel.affines.voxel_sizes(affine) * nibabel.io_orientation(affine)[:, 1]
    cosines = affine[:3, :3] / steps
    starts = np.linalg.solve(cosines, affine[:3, 3])
    with h5py.File(name, "w") as file:
        file.create_group("minc-2.0/info")
        for axis, length in enumerate(voxels.shape):
            attributes = file.create_dataset(f"minc-2.0/dimensions/{names[axis]}", data=0).attrs
            attributes.update(length=np.int32(length), spacing=np.bytes_("regular__"), step=1.0, start=0.0)
            if axis < 3:
                attributes.update(step=steps[axis], start=starts[axis], direction_cosines=cosines[:, axis])
        image = file.create_dataset("minc-2.0/image/0/image", data=voxels.T)
        image.attrs["dimorder"] = np.bytes_(",".join(names[: voxels.ndim][::-1]))
        image.attrs["valid_range"] = limits = np.array([voxels.min(), voxels.max()], float)
        file["minc-2.0/image/0/image-min"], file["minc-2.0/image/0/image-max"] = limits
    return name


def edit_header(name, kind=nibabel.Nifti1Header, **fields):
    """Behind nibabel's back, which would put these right."""
    with Path(name).open("r+b") as file:
        header = kind(file.read(kind.sizeof_hdr), check=False)
        for field, value in fields.items():
            header[field] = value
        file.seek(0)
        file.write(header.binaryblock)
    return name


@pytest.fixture
def expect(command):
    """Asserts that a file holds these voxels, in these places in RAS millimetres."""

    def check(name, affine, *options, voxels=VOXELS):
        still = save_field("still.nii", np.zeros((*voxels.shape, 3)), affine)
        command("push", name, still, "-o", "read.nii", "--quiet", *options)
        read = nibabel.load("read.nii")
        np.testing.assert_allclose(read.affine, affine, atol=1e-4)
        np.testing.assert_allclose(read.get_fdata(), voxels, rtol=1e-4)

    return check


@pytest.fixture
def refusal(executable):
    def run(name, field=None):
        field = field or save_field("still.nii", 0 * VECTORS, OBLIQUE)
        finished = subprocess.run([executable, "push", name, field, "-o", "read.nii"], capture_output=True, text=True)
        assert finished.returncode == 1
        return finished.stderr

    return run


WRITERS = {
    "sform": lambda *image: save_nifti("a.nii", *image),
    "qform": lambda *image: save_nifti("a.nii.gz", *image, form="qform"),
    "pair": lambda *image: save_nifti("a.img", *image),
    "analyze": lambda *image: save_analyze("a.hdr", *image),
    "nrrd-ras": lambda *image: save_nrrd("a.nrrd", *image, "RAS"),
    "nrrd-las": lambda *image: save_nrrd("a.nhdr", *image, "LAS"),
    "nrrd-lps": lambda *image: save_with_itk("a.nrrd", *image),
    "mha": lambda *image: save_with_itk("a.mha", *image),
    "mhd": lambda *image: save_with_itk("a.mhd", *image),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_every_orientation(expect, writer):
    for orientation in ORIENTATIONS:
        voxels, affine = apply_orientation(VOXELS, orientation), OBLIQUE @ inv_ornt_aff(orientation, VOXELS.shape)
        expect(WRITERS[writer](voxels, affine), affine, voxels=voxels)


def test_every_orientation_of_minc(expect):
    for orientation in ORIENTATIONS:
        affine = OBLIQUE @ inv_ornt_aff(orientation, VOXELS.shape)
        expect(save_minc("a.mnc", apply_orientation(VOXELS, orientation), affine), OBLIQUE)


@pytest.mark.parametrize("writer", ["sform", "analyze", "nrrd-ras", "mha"])
def test_a_shear(expect, writer):
    expect(WRITERS[writer](VOXELS, SHEARED), SHEARED)


@pytest.mark.parametrize("kind", TYPES)
def test_every_type_and_byte_order(expect, kind):
    expect(save_with_itk("a.mha", VOXELS.astype(kind), OBLIQUE), OBLIQUE)
    for order in "<>":
        expect(save_nrrd("a.nrrd", VOXELS.astype(order + kind), OBLIQUE), OBLIQUE)
        header = nibabel.Nifti1Header(endianness=order)
        nibabel.save(nibabel.Nifti1Image(VOXELS.astype(kind), OBLIQUE, header, dtype=kind), "a.nii")
        expect("a.nii", OBLIQUE)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    "fields",
    [
        {"scl_slope": 0.25, "scl_inter": -2, "origin": [4, 2, 4, 0, 0]},
        {"scl_slope": 0, "glmin": 8, "glmax": 408, "cal_min": 0, "cal_max": 100, "origin": [4, 2, 4, 0, 0]},
    ],
)
def test_the_scale_and_origin_of_spm(expect, order, fields):
    header = nibabel.Spm2AnalyzeHeader(endianness=order)
    image = nibabel.Spm2AnalyzeImage((4 * VOXELS + 8).astype(np.int16), None, header, dtype=np.int16)
    image.header.set_zooms(SPACING)
    nibabel.save(image, "a.img")
    expect(edit_header("a.hdr", nibabel.Spm2AnalyzeHeader, **fields), scale(UPRIGHT, FROM_RAS["LAS"]))


def test_the_scale_of_nifti(expect):
    save_nifti("a.nii", (4 * VOXELS + 8).astype(np.int16), OBLIQUE)
    expect(edit_header("a.nii", scl_slope=0.25, scl_inter=-2), OBLIQUE)


@pytest.mark.parametrize(("kind", "name"), [(nibabel.AnalyzeImage, "a.img.gz"), (nibabel.Nifti1Image, "a.nii")])
def test_no_geometry_is_centred_as_in_spm(expect, kind, name):
    image = kind(VOXELS, None)
    image.header.set_zooms(SPACING)
    nibabel.save(image, name)
    expect(name, nibabel.affines.from_matvec(np.diag([-2.0, 3, 4]), [4, -7.5, -12]))


def test_the_matrix_beside_analyze(expect, refusal):
    save_analyze("a.img", VOXELS, OBLIQUE)
    matrices = scipy.io.loadmat("a.mat")
    scipy.io.savemat("a.mat", {"M": matrices["M"]}, format="4")
    expect("a.img", OBLIQUE)
    scipy.io.savemat("a.mat", {"mat": matrices["mat"]}, format="5")
    assert "a.mat" in refusal("a.img")
    Path("a.mat").unlink()
    assert "orientation code 3" in refusal(edit_header("a.hdr", nibabel.AnalyzeHeader, orient=b"\3"))


@pytest.mark.parametrize("names", [("S.HDR", "S.IMG", "S.MAT"), ("S.hdr", "S.IMG", "S.mat")])
def test_endings_in_upper_case(expect, names):
    save_analyze("a.img", VOXELS, OBLIQUE)
    for name in names:
        Path("a" + name[1:].lower()).rename(name)
    for name in names[:2]:
        expect(name, OBLIQUE)


@pytest.mark.parametrize(("unit", "length"), [("meter", 1e3), ("mm", 1), ("micron", 1e-3)])
@pytest.mark.parametrize("form", ["sform", "qform"])
def test_the_units_of_nifti(expect, unit, length, form):
    save_nifti("a.nii", VOXELS, scale(OBLIQUE, 1 / length), form)
    expect(edit_header("a.nii", xyzt_units=nibabel.nifti1.unit_codes[unit]), OBLIQUE)


@pytest.mark.parametrize(("unit", "length"), [("m", 1e3), ("cm", 10), ("um", 1e-3), ("microns", 1e-3), ("nm", 1e-6)])
def test_the_units_of_nrrd(expect, unit, length):
    expect(save_nrrd("a.nrrd", VOXELS, scale(OBLIQUE, 1 / length), "RAS", space_units=[unit] * 3), OBLIQUE)
    corner = UPRIGHT[:3, 3] - SPACING / 2
    nrrd.write("b.nrrd", VOXELS, {"spacings": SPACING / length, "axis mins": corner / length, "units": [unit] * 3})
    expect("b.nrrd", scale(UPRIGHT, FROM_RAS["LPS"]))


def test_an_unknown_unit_is_refused(refusal):
    assert "furlong" in refusal(save_nrrd("a.nrrd", VOXELS, OBLIQUE, space_units=["furlong"] * 3))


@pytest.mark.parametrize(("unit", "length"), [("cm", 10), ("um", 1e-3)])
def test_the_units_of_metaimage(expect, unit, length):
    header = Path(save_with_itk("a.mhd", VOXELS, scale(OBLIQUE, 1 / length)))
    header.write_text(header.read_text().replace("ElementSpacing", f"DistanceUnits = {unit}\nElementSpacing"))
    expect(header, OBLIQUE)


@pytest.mark.parametrize("between", [b"", bytes(4), b"\1\0\0\0" + np.int32([16, 6, 0, 0]).tobytes()])
def test_an_unset_offset(expect, between):
    content = Path(edit_header(save_nifti("a.nii", VOXELS, OBLIQUE), vox_offset=0)).read_bytes()
    Path("a.nii.gz").write_bytes(gzip.compress(content[:348] + between + content[352:]))
    expect("a.nii.gz", OBLIQUE)


@pytest.mark.parametrize(
    ("code", "factors", "is_read"),
    [(1, 1 / SPACING, False), (4, 1 / SPACING, False), (1, 1.1, False), (2, 2, False), (2, 1.1, True), (4, 2, True)],
)
def test_an_sform_of_another_voxel_size(expect, refusal, code, factors, is_read):
    sform = OBLIQUE @ scale(np.eye(4), factors)
    rows = dict(zip(["srow_x", "srow_y", "srow_z"], sform[:3], strict=True))
    edit_header(save_nifti("a.nii", VOXELS, OBLIQUE, "qform"), sform_code=code, **rows)
    if is_read:
        expect("a.nii", sform)
    else:
        assert "but pixdim gives 2 x 3 x 4" in refusal("a.nii")


def save_nrrd_with_time(space):
    stored = scale(OBLIQUE, FROM_RAS[space])
    directions = nibabel.affines.from_matvec(stored[:3, :3].T)
    geometry = {"space directions": directions, "space origin": [*stored[:3, 3], 0]}
    nrrd.write("a.nrrd", FRAMES, geometry | {"space": SPACES[space] + "-time", "space units": ["mm"] * 3 + ["s"]})
    return "a.nrrd"


def save_frames_with_itk(name):
    frames = [sitk.ReadImage(save_with_itk("frame.mha", frame, OBLIQUE)) for frame in np.moveaxis(FRAMES, -1, 0)]
    sitk.WriteImage(sitk.JoinSeries(frames), name)
    return name


DYNAMIC_WRITERS = {
    "nifti": lambda: save_nifti("a.nii", FRAMES, OBLIQUE),
    "analyze": lambda: save_analyze("a.img", FRAMES, OBLIQUE),
    "minc": lambda: save_minc("a.mnc", FRAMES, OBLIQUE),
    "list-first": lambda: save_nrrd("a.seq.nrrd", FRAMES, OBLIQUE, "RAS", (0, "list")),
    "list-last": lambda: save_nrrd("a.seq.nrrd", FRAMES, OBLIQUE, "LPS", (3, "list")),
    "time": lambda: save_nrrd("a.nrrd", FRAMES, OBLIQUE, "LPS", (3, "time")),
    "itk-nrrd": lambda: save_frames_with_itk("a.nrrd"),
    "itk-mha": lambda: save_frames_with_itk("a.mha"),
} | {f"{space}-time": lambda space=space: save_nrrd_with_time(space) for space in SPACES}


@pytest.mark.parametrize("writer", DYNAMIC_WRITERS)
def test_frames(expect, refusal, writer):
    name = DYNAMIC_WRITERS[writer]()
    assert "3 frames; choose with --frames" in refusal(name)
    expect(name, OBLIQUE, "--frames", 2)
    expect(name, OBLIQUE, "--frames", "2-3", voxels=1.5 * VOXELS)


def test_channels(expect):
    expect(save_nrrd("a.nrrd", FRAMES, OBLIQUE, "RAS", (0, "vector")), OBLIQUE, "--channel", 2)
    colours = np.ascontiguousarray(FRAMES, np.uint8).view([(letter, "u1") for letter in "RGB"])[..., 0]
    expect(save_nifti("a.nii", colours, SHEARED), SHEARED, "--channel", 2)


def test_tiff_keeps_its_values(expect):
    plain = scale(np.eye(4), FROM_RAS["LPS"])
    expect(save_with_itk("a.tif", VOXELS, plain), plain)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_that_is_cut_short(refusal, writer):
    name = WRITERS[writer](VOXELS, OBLIQUE)
    data = next((each for each in Path().glob("a.*") if each.suffixes[0] in (".img", ".raw")), Path(name))
    data.write_bytes(data.read_bytes()[:-20])
    assert "cut short" in refusal(name)


FIELD_WRITERS = {
    "nifti-ras": lambda: save_field("f.nii", VECTORS, OBLIQUE, "displacement vector"),
    "nifti-microns": lambda: save_field("f.nii", 1e3 * VECTORS * FROM_RAS["LPS"], scale(OBLIQUE, 1e3), unit="micron"),
    "nrrd-ras": lambda: save_nrrd("f.nrrd", VECTORS, OBLIQUE, "RAS", (0, "vector")),
    "nrrd-las": lambda: save_nrrd("f.nrrd", VECTORS * FROM_RAS["LAS"], OBLIQUE, "LAS", (3, "list")),
    "nrrd-frame": lambda: save_nrrd("f.nrrd", VECTORS @ TURN, OBLIQUE, "RAS", (0, "vector"), measurement_frame=TURN.T),
    "nrrd-cm": lambda: save_nrrd(
        "f.nrrd", VECTORS / 10, scale(OBLIQUE, 0.1), "RAS", (0, "vector"), space_units=["cm"] * 3
    ),
}


@pytest.mark.parametrize("writer", FIELD_WRITERS)
def test_fields_move_mass_alike(command, writer):
    scan, plain = save_nifti("a.nii", VOXELS, OBLIQUE), save_field("plain.nii", VECTORS * FROM_RAS["LPS"], OBLIQUE)
    command("push", scan, plain, "-o", "expected.nii")
    command("push", scan, FIELD_WRITERS[writer](), "-o", "moved.nii")
    np.testing.assert_allclose(nibabel.load("moved.nii").dataobj, nibabel.load("expected.nii").dataobj, atol=0.01)


def test_a_sequence_is_not_a_field(refusal):
    sequence = save_nrrd("a.seq.nrrd", FRAMES, OBLIQUE, "RAS", (0, "list"))
    assert "not a displacement field" in refusal(save_nifti("a.nii", VOXELS, OBLIQUE), sequence)


@pytest.mark.parametrize("writer", ["sform", "nrrd-ras", "mha"])
@pytest.mark.parametrize("output", ["moved.nii", "moved.nrrd", "moved.mha"])
def test_large_labels_stay_apart(command, writer, output):
    labels = (VOXELS % 5).astype(np.uint32) + 4_000_000_001
    still = save_field("still.nii", 0 * VECTORS, OBLIQUE)
    command("push", WRITERS[writer](labels, OBLIQUE), still, "--labels", "-o", output)
    np.testing.assert_array_equal(sitk.GetArrayFromImage(sitk.ReadImage(output)).T, labels)
