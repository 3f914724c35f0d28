"""The sizes of the generated data, and the settings that hold the work per rating fixed."""

from typing import Any

CALL_SIZES = {"2,000": (2_000, 100, 80), "200,000": (200_000, 7_000, 2_500), "3,000,000": (3_000_000, 50_000, 12_000)}
SHAPES = {
    "1M": (10**6, 4_800, 5_600),
    "10M": (10**7, 48_000, 17_800),
    "20M": (2 * 10**7, 138_000, 27_000),
    "100M": (10**8, 480_000, 17_800),
    "wide": (10**7, 10**6, 200_000),
}
FIXED: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("CorrectedAverages", "UserMean", "ItemMean", "Popularity")},
    "ImputedSVD": {"n_factors": 20},
    "RefinedSVD": {"n_factors": 20, "n_clusters": 7, "neighbors": "centroid"},
    **{name: {"n_epochs": 5} for name in ("MF", "UCMF", "ALS", "ImplicitALS")},
    **{name: {"n_epochs": 20} for name in ("RegressionMF", "SVDDescent")},
    "BayesianMF": {"n_epochs": 8, "n_factors": 31},
}
