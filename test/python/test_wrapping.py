import json

import itk
import numpy as np
import pytest


@pytest.mark.parametrize("shape", [(30, 34), (24, 26, 34)])
def test_filters_chain_with_stock_ones(blob, shape):
    centre = np.array(shape) / 2
    for name, shift in (("a.nrrd", -2), ("b.nrrd", 2)):
        itk.imwrite(itk.image_from_array(blob(shape, centre + shift * np.eye(len(shape))[-1], 3)), name)
    template, target = itk.imread("a.nrrd"), itk.imread("b.nrrd")

    doubled = itk.ShiftScaleImageFilter.New(target, scale=2)
    mapper = itk.OptimalTransportMapFilter.New(template, doubled.GetOutput(), blur=2)
    pusher = itk.PushforwardImageFilter.New(template, displacement_field=mapper.GetOutput())
    difference = itk.subtract_image_filter(pusher.GetOutput(), target)
    assert np.abs(difference).max() < 0.01
    assert (mapper.GetDistance(), mapper.GetTotalRatio()) == pytest.approx((4, 2), abs=0.02)

    field = itk.optimal_transport_map_filter(template, target)
    assert np.asarray(field)[tuple(centre.astype(int))][0] == pytest.approx(4, abs=0.02)


def test_model_objects_chain(folder):
    cohort = itk.TransportCohort.New()
    cohort.Read(folder)
    estimator = itk.TransportMFAEstimator.New(cohort=cohort, number_of_components=3)
    itk.TransportMFAModelWriter.New(model=estimator.GetOutput(), file_name="model.h5").Update()
    reader = itk.TransportMFAModelReader.New(file_name="model.h5")
    source = itk.TransportMFASampleSource[itk.Image[itk.F, 2]].New(model=reader.GetOutput(), label="10")
    smoothed = itk.MedianImageFilter.New(source.GetOutput())
    classifier = itk.TransportBayesianClassifier.New(model=reader.GetOutput())
    classifier.SetInput(smoothed.GetOutput())
    classifier.Update()
    assert classifier.GetLabel() == "10"
    assert len(source.GetSampleCoordinates()) == 3


def test_studies(folder):
    cohort = itk.TransportCohort.New()
    cohort.Read(folder)
    validator = itk.TransportCrossValidator.New(cohort=cohort, number_of_folds=2)
    validator.Update()
    assert validator.GetMetric("accuracy")[0] == 1
    comparison = itk.TransportGroupComparison.New(cohort=cohort, variable="label")
    comparison.Update()
    assert comparison.GetGlobalPValue() == 0.001
    assert "\nuptake," in comparison.GetClusterTable()
    assert np.asarray(comparison.GetImages().LoadImage2D(1)).shape == (24, 20)


def test_writers(folder):
    cohort = itk.TransportCohort.New()
    cohort.Read(folder)
    estimator = itk.TransportMFAEstimator.New(cohort=cohort)
    samples = itk.TransportMFASampleWriter.New(model=estimator.GetOutput(), folder_name="drawn")
    samples.UseRandomSamples(2, "10")
    samples.Update()
    itk.TransportCohortWriter.New(cohort=cohort, model=estimator.GetOutput(), folder_name="ready").Update()
    pair = itk.TransportCohort.New()
    pair.AddFile("drawn/sample-0001.nrrd")
    pair.AddFile("ready/0.nrrd")
    mapper = itk.TransportPairMap.New(cohort=pair)
    mapper.Update()
    assert json.loads(mapper.ComputeJsonSummary())["distance"] == mapper.GetDistance() > 0
    np.testing.assert_allclose(mapper.ComputeGeodesic([0, 1]).LoadImage2D(0), pair.LoadImage2D(0), atol=1e-4)


def test_errors_keep_their_message():
    empty = itk.image_from_array(np.zeros((4, 4), np.float32))
    with pytest.raises(RuntimeError, match="no positive mass"):
        itk.optimal_transport_map_filter(empty, empty)
