"""Table 3: our classifier beside two on the pixels."""

import numpy as np
from command import Array, Command, Images
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC


def calibration_error(confidence: Array, is_right: Array) -> float:
    """The expected gap between confidence and accuracy, over 15 bins of equal width."""
    gaps = np.bincount(np.minimum(confidence * 15, 14).astype(int), confidence - is_right)
    return float(np.abs(gaps).sum() / len(confidence))


def pixel_accuracies(training: Images, test: Images) -> dict[str, float]:
    """Each with its penalty chosen by cross-validation inside the training set."""
    known, unknown = (images.pixels.reshape(len(images.pixels), -1).astype(float) for images in (training, test))
    mean = known.mean(0)
    # Neither classifier changes when the pixels are replaced by coordinates in the training images' span.
    _, spreads, axes = np.linalg.svd(known - mean, full_matrices=False)
    known, unknown = ((flat - mean) @ axes.T / np.sqrt((spreads**2).sum() / len(known)) for flat in (known, unknown))
    searches = {
        "logistic regression on pixels": GridSearchCV(LogisticRegression(max_iter=500), {"C": [1, 10, 100]}, cv=3),
        "RBF SVM on pixels": GridSearchCV(SVC(), {"C": [1, 10], "gamma": [0.3, 1]}, cv=3),
    }
    return {
        name: 100 * search.fit(known, training.labels).score(unknown, test.labels) for name, search in searches.items()
    }


def compare(command: Command, training: Images, test: Images, align: str) -> dict[str, float]:
    """Accuracies in percent, and the default's calibration error."""
    results = {}
    for name, rule in (("the paper's rule (tangent)", "tangent"), ("default", "auto")):
        model = command.fit_balanced(training, "--align", align, "--rule", rule)
        predicted, confidence = command.classify(model, test)
        results[name] = 100 * float(np.mean(predicted == test.labels))
    if len(test.labels) >= 1000:
        results["default's calibration error, in points"] = 100 * calibration_error(
            confidence, predicted == test.labels
        )
    if align != "none":
        training, test = command.prepare(model, training), command.prepare(model, test)
    return results | pixel_accuracies(training, test)
