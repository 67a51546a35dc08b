"""scikit-learn's own checks, and the parts of its interface that they leave out."""

import numpy as np
import pandas as pd
import pytest
from itk_lot import LOTEmbedding, TransportClassifier, TransportError, TransportMFA, TransportRegressor
from scipy.sparse import issparse
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks, get_tags

pytestmark = pytest.mark.filterwarnings("ignore::itk_lot.AtypicalImageWarning")


def draw(X):
    """Turns each row of a table into an image, with a column for each feature, whose mass rises with the feature."""
    if issparse(X) or np.asarray(X).ndim != 2:
        return X
    table = np.asarray(X)
    share = 0.5 + np.arctan(np.nan_to_num(table.astype(float) if table.dtype == object else table)) / np.pi
    images = np.stack([1 - share, share], axis=1).repeat(2, axis=1).repeat(2, axis=2)
    return images.astype(np.float32) if table.dtype == np.float32 else images


class OnTables:
    """The checks only make tables, and skip an estimator whose tags say that it takes none. So this draws them."""

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = True
        tags.input_tags.one_d_array = tags.input_tags.three_d_array = tags.input_tags.string = False
        return tags

    def fit(self, X, y=None):
        images = draw(X)
        self._size = np.shape(images)[1:]
        return super().fit(images, y)

    def _draw_again(self, X):
        """Some checks end by offering a table of another width. As images it would be valid, so it is refused here."""
        images = draw(X)
        if np.ndim(images) == 3 and images.shape[1:] != getattr(self, "_size", images.shape[1:]):
            raise ValueError("the table has another width")
        return images

    def _infer(self, X, *arguments):
        return super()._infer(self._draw_again(X), *arguments)


class MFAOnTables(OnTables, TransportMFA):
    pass


class ClassifierOnTables(OnTables, TransportClassifier):
    pass


class RegressorOnTables(OnTables, TransportRegressor):
    pass


class EmbeddingOnTables(OnTables, LOTEmbedding):
    def transform(self, X):
        return super().transform(self._draw_again(X))

    def fit_transform(self, X, y=None):
        return self.fit(X).transform(X)


ANY_GRID = "An image may lie on any grid, so there is no fixed number of features."


def list_inapplicable(estimator):
    return {
        "check_n_features_in": ANY_GRID,
        "check_n_features_in_after_fitting": ANY_GRID,
        "check_estimators_empty_data_messages": "Empty images are refused, but it wants a message about features.",
    }


@estimator_checks.parametrize_with_checks(
    [MFAOnTables(), ClassifierOnTables(), RegressorOnTables(), EmbeddingOnTables()],
    expected_failed_checks=list_inapplicable,
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kind", [LOTEmbedding, TransportMFA, TransportClassifier, TransportRegressor])
def test_the_tags_are_true(kind, bars):
    images, labels = bars
    tags = get_tags(kind())
    assert (tags.input_tags.two_d_array, tags.input_tags.three_d_array, tags.input_tags.allow_nan) == (
        False,
        True,
        True,
    )
    with pytest.raises(TransportError, match=r"Reshape your data to \(images, height, width\)"):
        kind().fit(images.reshape(24, -1), labels)
    images[:, 0, 0], images[:, 0, 1] = np.nan, -1
    kind().fit(images, labels)
    assert tags.target_tags.required == (kind is TransportRegressor)


def test_an_embedding_gives_named_columns_with_the_frames_index(bars):
    frame = pd.DataFrame({"path": list(bars[0][:4])}, index=list("abcd"))
    embedding = LOTEmbedding().set_output(transform="pandas")
    for table in (clone(embedding).fit_transform(frame), embedding.fit(frame).transform(frame)):
        assert list(table.index) == list("abcd")
        assert list(table.columns) == list(embedding.get_feature_names_out())
    assert len(LOTEmbedding(template=bars[0][0], reach=4).fit(frame).get_feature_names_out()) == 3 * 24 * 20


@pytest.mark.parametrize("options", [{}, {"reach": 6, "use_total": True}])
def test_vectors_turn_back_into_images(blob, options):
    images = np.stack([blob((30, 30), (15, x), 3) for x in (12, 14, 16, 18)])
    if options:
        images *= np.reshape([1, 2, 1, 3], (4, 1, 1))
    pipeline = make_pipeline(LOTEmbedding(spacing=2, **options), PCA(3))
    np.testing.assert_allclose(
        pipeline.inverse_transform(pipeline.fit_transform(images)), images, atol=0.06 * images.max()
    )
    with pytest.raises(TransportError, match="a vector has 7 values"):
        pipeline[0].inverse_transform(np.ones((2, 7)))


def test_an_embedding_takes_a_mask_and_a_reference_region(blob):
    left, right = blob((20, 48), (10, 10), 2), blob((20, 48), (10, 38), 2)
    on_left = np.indices((20, 48))[1] < 24

    def measure(images, **options):
        return np.linalg.norm(np.subtract(*LOTEmbedding(**options).fit_transform(images)))

    pair = [left + right, left + 2 * right]
    assert measure(pair, mask=on_left) < 0.01 * measure(pair)
    scaled, options = [pair[0], 5 * pair[1]], {"reach": 4}
    in_suvr = measure(scaled, reference_region=on_left, **options)
    assert in_suvr == pytest.approx(measure(pair, use_total=True, **options), rel=0.01)
    assert in_suvr < 0.5 * measure(scaled, use_total=True, **options)
