import itk
import itk_lot
import numpy as np
import pytest


@pytest.fixture
def lesions(blob):
    """Of two lesions the second doubles, and a third appears."""
    first, second, third = (blob((24, 90), (12, x), (2.5, 2.5)) for x in (12, 42, 76))
    return first + second, first + 2 * second + third, third


def test_a_map_grows_moves_and_adds(lesions):
    before, after, third = lesions
    field, growth, new = itk_lot.unbalanced_map(before, after, reach=6, use_total=True)
    assert growth[12, [12, 42]] == pytest.approx([1, 2], rel=0.02)
    assert new.sum() == pytest.approx(third.sum(), rel=0.01)
    assert np.abs(itk_lot.pushforward(before, field, growth=growth, new=new) - after).max() < 0.03
    assert itk_lot.unbalanced_map(before, after, reach=6).growth[12, 12] == pytest.approx(0.5, rel=0.02)


def test_the_filter_gives_growth_beside_its_one_numbered_output(lesions):
    before, after = (itk.image_from_array(each) for each in lesions[:2])
    assert itk.optimal_transport_map_filter(before, after, reach=6).GetNumberOfComponentsPerPixel() == 2
    mapper = itk.OptimalTransportMapFilter.New(before, after, reach=6, use_total=True)
    mapper.Update()
    assert itk.array_from_image(mapper.GetGrowthOutput())[12, 42] == pytest.approx(2, rel=0.02)


def test_estimators_take_a_reach(bars):
    images, labels = bars
    assert itk_lot.LOTEmbedding(reach=4).fit_transform(images[:4]).shape == (4, 3 * images[0].size)
    assert itk_lot.TransportMFA().fit(images).model_.GetReach() == 2
    assert itk_lot.TransportClassifier(reach="none").fit(images, labels).model_.GetReach() == np.inf


def test_bad_input_names_its_cause(lesions):
    before, after, _ = lesions
    with pytest.raises(itk_lot.TransportError, match="positive length"):
        itk_lot.unbalanced_map(before, after, reach=0)
    with pytest.raises(itk_lot.TransportError, match="negative"):
        itk_lot.pushforward(before, np.zeros((*before.shape, 2)), growth=-before)
