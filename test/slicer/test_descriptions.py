import importlib.metadata
import json
import subprocess

import jsonschema
import pytest
from lxml import etree
from support import FOLDER, NAMES, describe

READERS = {"boolean": json.loads, "integer": int, "double": float}


@pytest.fixture(scope="module")
def schema():
    """The execution model's schema, in the JSON form that Kitware's package has. No package has the XML form."""
    text = importlib.metadata.distribution("girder-slicer-cli-web").locate_file("slicer_cli_web/models/schema.json")
    schema = json.loads(text.read_text())
    # It has the limits of real numbers as integers, where the XML form and Slicer have real numbers.
    for kind in schema["properties"]["parameter_groups"]["items"]["properties"]["parameters"]["items"]["oneOf"]:
        if "double" in kind["properties"]["type"]["enum"]:
            for limit in kind["properties"]["constraints"]["properties"].values():
                limit["type"] = "number"
    return schema


def texts(element):
    return {child.tag: child.text for child in element if len(child) == 0}


def parameter_as_json(element):
    read = READERS.get(element.tag, str)
    result = texts(element) | {f"{element.tag}_type" if key == "type" else key: value for key, value in element.items()}
    result |= {"type": element.tag, "enumeration": element.xpath("element/text()")}
    result["constraints"] = {limit.tag: read(limit.text) for limit in element.xpath("constraints/*")}
    return result | ({"default": read(result["default"])} if result.get("default") else {})


def as_json(xml):
    root = etree.fromstring(xml.encode())
    groups = [
        texts(group) | {"parameters": [parameter_as_json(each) for each in group if len(each)]}
        for group in root.iter("parameters")
    ]
    return texts(root) | {"parameter_groups": groups}


@pytest.mark.parametrize("name", NAMES)
def test_the_program_prints_the_description_that_lies_beside_it(name):
    printed = subprocess.run([FOLDER / name, "--xml"], capture_output=True, check=True).stdout
    assert printed == (FOLDER / f"{name}.xml").read_bytes()
    assert "ITK" not in subprocess.run(["ldd", FOLDER / name], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("name", NAMES)
def test_the_schema_and_slicers_parser_accept_the_description(name, schema):
    xml = (FOLDER / f"{name}.xml").read_text()
    jsonschema.validate(as_json(xml), schema)
    assert describe(xml, name).GetNumberOfParameterGroups() == xml.count("<parameters")


@pytest.mark.parametrize(
    ("right", "wrong"), [("nonlinear", "curved"), ("<label>From</label>", ""), (">input<", ">in<"), ("image", "scan")]
)
def test_the_schema_refuses_a_faulty_description(right, wrong, schema):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(as_json((FOLDER / "TransportMap.xml").read_text().replace(right, wrong)), schema)


@pytest.mark.parametrize(("right", "wrong"), [("<longflag>followUp", "<longflag>follow-up"), ("image", "scan")])
def test_slicers_parser_refuses_a_faulty_description(right, wrong):
    assert describe((FOLDER / "TransportMap.xml").read_text().replace(right, wrong), "") is None
