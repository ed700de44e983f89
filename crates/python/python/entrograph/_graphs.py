"""Graphs and networks, and their forms in other libraries."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from . import _entrograph, _text
from ._data import DataLike, Time, column_place
from ._figures import Figure, setting
from ._results import Result, Rows
from ._tables import as_table

Locations = list[tuple[float, float]] | None


def _link_fields(strength: str) -> list[str]:
    return ["source", "target", "lag", strength, "p_value", "samples"]


class _Linked(Result):
    """A result that stays in Rust. Its longest list is converted only when that is used."""

    __slots__ = ("_native",)
    _LONG_LIST: ClassVar[str]
    _STRENGTH: ClassVar[str]

    def __init__(self, kind: str, native: _entrograph.Graph | _entrograph.Network) -> None:
        self._kind, self._native, self._time = kind, native, None

    def __getattr__(self, name: str) -> Any:
        if name == "_fields":
            self._fields = self._native.fields()
            return self._fields
        if name == self._LONG_LIST:
            self._load()
        return super().__getattr__(name)

    def _load(self) -> None:
        if self._LONG_LIST not in self._fields:
            self._fields[self._LONG_LIST] = self._native.rows()

    def to_dict(self) -> dict[str, Any]:
        self._load()
        return super().to_dict()

    def to_json(self) -> str:
        """The JSON document that the command line writes."""
        return self._native.to_json()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Linked) and self.to_json() == other.to_json()

    def to_pandas(self) -> Any:
        """A ``DataFrame`` of the links."""
        table = super().to_pandas()
        return table if len(table) else table.reindex(columns=_link_fields(self._STRENGTH))

    def _add_links(self, graph: Any, both_ways: bool) -> Any:
        for link in self.links:
            fields = link._scalars()
            ends = [(fields.pop("source"), fields.pop("target"))]
            if both_ways and link.lag == 0:
                ends.append(ends[0][::-1])
            key = {"key": link.lag} if graph.is_multigraph() else {}
            for source, target in ends:
                graph.add_edge(
                    source, target, **key, weight=fields[self._STRENGTH] or 0.0, **fields
                )
        return graph


class Graph(_Linked):
    """A time series graph.

    `links` holds the significant links, and `tested` every one. A link has `source`, `target`,
    `lag`, `mit` and `p_value`; one at lag 0 has no direction, and is listed once.
    """

    __slots__ = ()
    _LONG_LIST = "tested"
    _STRENGTH = "mit"
    _native: _entrograph.Graph
    variables: list[str]
    links: Rows
    tested: Rows

    def __init__(self, native: _entrograph.Graph, time: Time | None = None) -> None:
        super().__init__("Graph", native)
        self._time = time

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The graph that `to_json` or ``entrograph discover --json`` wrote."""
        return cls(_entrograph.Graph(text))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_json, (self.to_json(),), (None, {"_time": self._time})

    def __repr__(self) -> str:
        links = [{name: getattr(link, name) for name in _link_fields("mit")} for link in self.links]
        heading = _text.heading("Graph", {"variables": len(self.variables), **self._scalars()})
        return f"{heading}\n{_text.table(links)}"

    def link(self, source: str, target: str, lag: int) -> Result | None:
        """The tested link from source(t - lag) to target(t), significant or not."""
        names = self.variables
        source, target = (names[column_place(names, end)] for end in (source, target))
        fields = self._native.link(source, target, lag) if lag >= 0 else None
        return None if fields is None else Result("link", fields)

    def to_networkx(self) -> Any:
        """A ``MultiDiGraph`` with the lag as key and the MIT as weight. Lag 0 goes both ways."""
        import networkx

        graph = networkx.MultiDiGraph()
        graph.add_nodes_from(self.variables)
        return self._add_links(graph, both_ways=True)

    def to_tigramite(self) -> dict[str, NDArray[Any]]:
        """The arrays `graph`, `val_matrix` and `p_matrix`, indexed by source, target and lag.

        Under false discovery control the p-values are the adjusted ones.
        """
        place = {name: index for index, name in enumerate(self.variables)}
        shape = (len(place), len(place), self.params.max_lag + 1)
        graph, values, p_values = np.full(shape, "", "<U3"), np.zeros(shape), np.ones(shape)
        for link in self.tested:
            source, target = place[link.source], place[link.target]
            cells = ([source, target], [target, source], 0)
            at = (source, target, link.lag) if link.lag else cells
            values[at] = link.mit or 0.0
            p_values[at] = link._fields.get("adjusted_p_value", link.p_value)
            if link.significant:
                graph[at] = "-->" if link.lag else "o-o"
        return {"graph": graph, "val_matrix": values, "p_matrix": p_values}

    def figure(  # type: ignore[override]
        self, kind: Literal["process", "time_series", "lags"] = "process"
    ) -> Figure:
        """One node per variable, one per variable and time step, or the MIT against the lag."""
        step = None if self._time is None else self._time.step
        return Figure(self._native.figure(kind.replace("-", "_"), step), self, kind)

    def report(self, path: str | os.PathLike[str], data: DataLike | None = None) -> None:
        """Writes a self-contained HTML page. It shows the `data` too, if they are given."""
        table = None if data is None else as_table(data)
        around = setting(None if table is None else table.time, {})
        page = self._native.report(None if table is None else table.packed(), around)
        _entrograph.write(path, page.encode())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the graph as .json, its report as .html, or its figure as .svg or .png."""
        match Path(path).suffix.lower():
            case ".json":
                _entrograph.write(path, self.to_json().encode())
            case ".html":
                self.report(path)
            case _:
                super().save(path)


class Network(_Linked):
    """A network: `nodes` with their `degree` and `strength`, and `links` with their `value`."""

    __slots__ = ("_locations",)
    _LONG_LIST = "links"
    _STRENGTH = "value"
    _native: _entrograph.Network
    nodes: Rows
    links: Rows

    def __init__(self, native: _entrograph.Network, locations: Locations = None) -> None:
        super().__init__("Network", native)
        self._locations = locations

    @classmethod
    def from_json(cls, text: str, locations: Locations = None) -> Self:
        """The network that `to_json` wrote."""
        return cls(_entrograph.Network(text), locations)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_json, (self.to_json(), self._locations)

    def __repr__(self) -> str:
        return f"{_text.heading('Network', self._scalars())}\n{self.nodes!r}"

    def _rows(self) -> Rows | None:
        self._load()
        return super()._rows()

    def to_networkx(self) -> Any:
        """A ``Graph``, or a ``DiGraph`` if the links have a direction, weighted by their values."""
        import networkx

        graph = networkx.DiGraph() if self.directed else networkx.Graph()
        graph.add_nodes_from(node.name for node in self.nodes)
        return self._add_links(graph, both_ways=False)

    def figure(self, field: str | None = None) -> Figure:
        """The links between the nodes. Grid points, or a `field` of the nodes, show that field."""
        places = dict(zip((node.name for node in self.nodes), self._locations or (), strict=False))
        return Figure(self._native.figure(field, setting(None, places)), self, field)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the network as .json, .csv or .graphml, or its figure as .svg or .png."""
        match Path(path).suffix.lower():
            case ".json":
                _entrograph.write(path, self.to_json().encode())
            case ".csv":
                _entrograph.write(path, self._native.edge_list())
            case ".graphml":
                _entrograph.write(path, self._native.graphml())
            case _:
                super().save(path)
