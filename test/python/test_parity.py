"""Every command and option that the program lists must have its counterpart in Python."""

import inspect
import re
import subprocess
import sysconfig
from pathlib import Path

import itk_lot
import numpy as np
import pandas as pd
import pytest
from itk_lot import TransportClassifier, TransportError, TransportMFA, TransportRegressor

COUNTERPARTS = {
    "map": [itk_lot.transport_map, itk_lot.unbalanced_map],
    "push": [itk_lot.pushforward],
    "embed": [itk_lot.embed],
    "fit": [TransportMFA, TransportClassifier, TransportRegressor],
    "classify": [TransportClassifier.classify],
    "predict": [TransportRegressor.predict_table],
    "sample": [TransportMFA.sample],
    "vary": [TransportMFA.vary],
    "evaluate": [itk_lot.evaluate],
    "compare": [itk_lot.compare],
    "change": [itk_lot.change],
    "deviation": [TransportMFA.deviation],
    "prepare": [itk_lot.prepare],
    "native": [itk_lot.to_native],
    "encode": [TransportMFA.encode],
    "decode": [TransportMFA.decode],
    "walk": [TransportMFA.walk],
    "geodesic": [itk_lot.geodesic],
    "work": [itk_lot.work],
    "info": [TransportMFA.describe],
    "demo": [itk_lot.demo],
}
RENAMED = {"spacing": "working_spacing", "seed": "random_state", "count": "n_samples"}
# These commands write one image or one table, which Python returns.
RETURNED = {"push", "native", "classify", "predict", "encode"}
# These flags ask for a result, which in Python has a function, a method or a field of its own.
RESULTS = {
    ("map", "json"): itk_lot.map_summary,
    ("map", "growth"): itk_lot.UnbalancedMap.growth,
    ("map", "new"): itk_lot.UnbalancedMap.new,
    ("fit", "output"): TransportMFA.save,
    ("classify", "explain"): TransportClassifier.explain,
}


def print_help(*words):
    program = Path(sysconfig.get_path("scripts")) / "itk-lot"
    return subprocess.run([program, *words, "--help"], capture_output=True, text=True, check=True).stdout


COMMANDS = re.findall(r"^  (\w+)", print_help().partition("Subcommands:")[2], re.MULTILINE)


def list_flags(command):
    """Each flag with its line of help."""
    lines = re.findall(r"^  (?:-\w, ?)?--([\w-]+)(.*)", print_help(command), re.MULTILINE)
    return {flag: line for flag, line in lines if flag != "help"}


def to_python(flag):
    return RENAMED.get(flag, flag.replace("-", "_"))


def list_parameters(counterpart):
    functions = [counterpart, counterpart.fit] if hasattr(counterpart, "fit") else [counterpart]
    return {name for function in functions for name in inspect.signature(function).parameters}


def test_every_command_has_a_counterpart():
    assert set(COMMANDS) == COUNTERPARTS.keys()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_a_counterpart(name):
    flags = list_flags(name)
    assert {"threads", "quiet"} <= flags.keys()
    wanted = {to_python(flag) for flag in flags if (name, flag) not in RESULTS}
    if name in RETURNED:
        wanted.remove("output")
    for counterpart in COUNTERPARTS[name]:
        assert wanted - list_parameters(counterpart) == set()


@pytest.fixture
def calls(bars):
    """For each command that has settings of its own, a call that would succeed."""
    images, labels = bars
    frame = pd.DataFrame({"path": list(images), "label": labels})
    classifier, regressor = TransportClassifier().fit(frame), TransportRegressor().fit(images, np.arange(24.0))
    return {
        "map": lambda **options: itk_lot.transport_map(*images[:2], **options),
        "push": lambda **options: itk_lot.pushforward("bars/0.nrrd", np.zeros((24, 20, 2)), **options),
        "embed": lambda **options: itk_lot.embed(frame, **options),
        "fit": lambda **options: TransportMFA(**options).fit(frame),
        "classify": lambda **options: classifier.classify(frame, **options),
        "predict": lambda **options: regressor.predict_table(frame, **options),
        "sample": lambda **options: classifier.sample(output="out", **options),
        "vary": lambda **options: classifier.vary(frame, output="out", **options),
        "evaluate": lambda **options: itk_lot.evaluate(frame, **options),
        "compare": lambda **options: itk_lot.compare(frame, **options),
        "change": lambda **options: itk_lot.change(*images[:2], **options),
        "deviation": lambda **options: classifier.deviation(frame, **options),
        "prepare": lambda **options: itk_lot.prepare(frame, "out", **options),
        "decode": lambda **options: classifier.decode({"plane": [0]}, output="out", **options),
        "walk": lambda **options: classifier.walk(output="out", **options),
        "geodesic": lambda **options: itk_lot.geodesic(*images[:2], **options),
        "demo": itk_lot.demo,
    }


@pytest.mark.usefixtures("folder")
def test_options_reach_the_library(calls):
    """One that was accepted and then dropped would not be refused by its name."""
    plain_numbers = {("push", "time"), ("geodesic", "steps")}
    for name, call in calls.items():
        for flag, line in list_flags(name).items():
            if "; default:" in line and "(text;" not in line and (name, flag) not in plain_numbers:
                with pytest.raises(TransportError, match=f"^{to_python(flag)} must be"):
                    call(**{to_python(flag): "nonsense"})
