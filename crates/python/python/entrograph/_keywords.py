"""The types of the keywords.

The docstring of each class names the Rust parameter structs that hold their defaults, checks
and help. A keyword that has no such struct carries its help here.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Annotated, Any, Literal, Protocol, TypedDict

Unit = Literal["bits", "nats"]
Estimator = Literal["knn", "ksg", "gaussian", "binned", "ordinal", "discrete"]
Ties = Literal["earlier", "random"]
Correction = Literal["none", "miller_madow", "grassberger"]
Encoding = Literal[
    "auto", "mean", "median", "thresholds", "equal_width", "equal_frequency", "increments",
    "ordinal", "mixed", "discrete",
]  # fmt: skip
Method = Literal[
    "shuffle", "block", "circular", "fourier", "aaft", "iaaft", "autoregressive", "twin"
]
Process = Literal[
    "white_noise", "student_t", "ar1", "autoregressive", "ar1_pair", "logistic", "tent", "henon",
    "lorenz", "markov", "cascade",
]  # fmt: skip
_MaxLag = Annotated[int | None, "Scan the lags from `lag` up to this one."]


class DaskClient(Protocol):
    """A ``dask.distributed.Client``."""

    def submit(self, func: Any, *args: Any, **kwargs: Any) -> Any: ...
    def nthreads(self) -> Any: ...


class Run(TypedDict, total=False):
    threads: Annotated[int | None, "The number of threads; one per core unless given."]
    progress: Annotated[
        bool | Callable[[int, int], object] | None,
        "True shows the progress. A function is called with the work done and the total.",
    ]


class Study(Run, total=False):
    window: Annotated[int | None, "Repeat the analysis in sliding windows of this many steps."]
    step: Annotated[int | None, "The steps between windows; half a window unless given."]
    executor: Annotated[
        Executor | DaskClient | None,
        "Runs a graph, a network or the windows on other processes or machines.",
    ]


class _InUnit(Study, total=False):
    unit: Unit


class Regularity(_InUnit, total=False):
    """regularity::RegularityParams"""

    m: int
    r: float
    tolerance: float | None
    delay: int


class Fuzzy(Regularity, total=False):
    """regularity::FuzzyParams"""

    membership: Literal["gaussian", "exponential", "power"]
    exponent: float | None


class Multiscale(Fuzzy, total=False):
    """regularity::MultiscaleParams"""

    measure: Literal["sample", "approximate", "fuzzy"]
    method: Literal["plain", "composite", "refined_composite"]
    max_scale: int


class Patterns(Study, total=False):
    """information::PermutationParams"""

    order: int
    delay: int
    ties: Ties
    seed: int


class WeightedPatterns(Patterns, total=False):
    """information::PermutationParams"""

    weighted: bool


class Permutation(WeightedPatterns, _InUnit, total=False):
    """information::PermutationParams"""

    normalize: bool


class MultiscalePermutation(Permutation, total=False):
    """information::MultiscalePermutationParams"""

    max_scale: int


class _Symbols(Patterns, total=False):
    encoding: Encoding
    bins: int
    thresholds: Sequence[float]
    reading: Literal["gliding", "lumping"]


class _Words(_Symbols, total=False):
    word_length: int


class Hartley(_Words, total=False):
    """information::EntropyParams"""

    normalize: bool
    unit: Unit | None


class Shannon(Hartley, total=False):
    """information::EntropyParams"""

    correction: Correction


class Generalized(Hartley, total=False):
    """information::EntropyParams"""

    q: float | None


class Block(_Symbols, _InUnit, total=False):
    """information::BlockEntropyParams"""

    max_length: int | None
    correction: Correction


class Differential(_InUnit, total=False):
    """knn::DifferentialEntropyParams"""

    k: int
    dimension: int
    delay: int
    theiler: int


class GaussianRate(_InUnit, total=False):
    """information::GaussianRateParams"""

    order: int | None


class Divergence(_Words, _InUnit, total=False):
    """information::DivergenceParams"""

    kind: Literal["relative_entropy", "jensen_shannon", "entropy_difference", "renormalized"]
    pseudocount: float


class ScaleDivergence(Divergence, total=False):
    """information::ScaleDivergenceParams"""

    max_scale: int


class QTriplet(Study, total=False):
    """information::QTripletParams"""

    scale: int
    max_lag: int | None
    moment: float
    min_box: int


class StationaryQ(Study, total=False):
    """information::StationaryQParams"""

    scales: Sequence[int]


class LinearRedundancy(_InUnit, total=False):
    """information::LinearRedundancyParams"""

    dimension: int | None
    lag: int
    max_lag: _MaxLag


class Redundancy(LinearRedundancy, _Words, total=False):
    """information::RedundancyParams"""

    q: float


class Recurrences(Run, total=False):
    """recurrence::RecurrenceParams"""

    dimension: int
    delay: int
    kind: Literal["distance", "symbolic", "order_pattern"]
    norm: Literal["maximum", "euclidean"]
    threshold: float | None
    r: float | None
    rate: float | None
    bins: int | None
    theiler: int | None
    main_diagonal: bool


class Rqa(Recurrences, _InUnit, total=False):
    """recurrence::RecurrenceParams"""

    min_diagonal: int
    min_vertical: int


class LineEntropyRate(Recurrences, _InUnit, total=False):
    """recurrence::RecurrenceParams recurrence::LineRangeParams"""

    min_length: int | None
    max_length: int | None
    sampling_interval: float


class RecurrenceInformation(Recurrences, _InUnit, total=False):
    """recurrence::RecurrenceParams"""

    lag: Annotated[int, "Time steps by which the series precedes the reference."]


class CorrelationSums(Study, total=False):
    """recurrence::CorrelationParams"""

    max_dimension: int
    delay: int | None
    theiler: int | None
    radii: Sequence[float]


class CorrelationDimension(CorrelationSums, _InUnit, total=False):
    """recurrence::CorrelationParams"""

    min_dimension: int | None
    min_radius: float | None
    max_radius: float | None
    sampling_interval: float


class Delay(_InUnit, total=False):
    """recurrence::DelayParams"""

    max_delay: int | None
    bins: int | None


class Dimension(Study, total=False):
    """recurrence::DimensionParams"""

    max_dimension: int
    delay: int | None
    theiler: int | None
    ratio: float
    escape: float
    max_false: float


class _Estimator(_InUnit, total=False):
    estimator: Estimator
    k: int | None
    bins: int | None
    order: int | None
    delay: int | None
    shuffles: int | None
    seed: int


class _Test(_Estimator, total=False):
    test_k: int | None
    transform: Literal["none", "standardize", "ranks"] | None
    theiler: int
    confidence: float | None


class _Extras(_Test, total=False):
    effective: bool
    local: bool


class IndependenceTest(_Extras, total=False):
    """causal::MiParams"""

    lag: int
    max_lag: _MaxLag


class MutualInformation(IndependenceTest, total=False):
    """causal::MiParams"""

    test: bool
    q: float | None


class TransferEntropy(MutualInformation, total=False):
    """causal::TeParams"""

    history: int
    source_history: int


class Storage(_Extras, total=False):
    """causal::StorageParams"""

    history: int
    test: bool
    q: float | None


class LagFunctions(_Extras, total=False):
    """causal::MiParams"""

    test: bool
    q: float | None


class Discover(_Test, total=False):
    """causal::DiscoverParams"""

    max_lag: int
    alpha: float
    search_alpha: float
    fdr: bool
    forbid: Sequence[str]
    assume: Sequence[str]
    max_conditions: int


class Network(_Estimator, total=False):
    """analysis::NetworkParams"""

    measure: Literal["mutual_information", "transfer_entropy"]
    max_lag: int | None
    history: int
    alpha: float | None
    density: float | None
    min_samples: int | None


class Nonlinearity(_InUnit, total=False):
    """analysis::NonlinearityParams"""

    max_lag: int
    dimension: int
    bins: int
    method: Method
    count: int
    seed: int


class Surrogates(Run, total=False):
    """surrogate::SurrogateParams"""

    method: Method
    count: int
    independent: bool
    iterations: int
    block: int | None
    order: int | None
    dimension: int
    delay: int
    r: float
    threshold: float | None
    seed: int


class SurrogateTest(Surrogates, Study, total=False):
    """surrogate::SurrogateParams"""


class Simulate(TypedDict, total=False):
    """models::SimulateParams"""

    process: Process
    length: int
    a: float
    coefficients: Sequence[float]
    coupling: float
    link: Literal["linear", "quadratic"]
    degrees: float
    r: float
    peak: float
    dt: float
    rise: float
    fall: float
    weight: float
    seed: int


class Read(Run, total=False):
    """io::ReadParams"""

    columns: Sequence[str]
    missing: Sequence[str]
    keep_marks: bool
    header: Literal["yes", "no"] | None
    decimal: Literal["point", "comma"] | None
    day_order: Literal["dmy", "mdy"] | None
    time: str | None
    no_time: bool
    sheet: str | None
    variable: str | None
    level: float | None
    boxes: Sequence[str]
    grid: bool
    from_: str | None
    to: str | None
    resample: str | None
    anomalies: bool
    period: int | None
    detrend: bool
    mask: str | None
    months: Sequence[int]
    trial: str | None
