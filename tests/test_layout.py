"""The source's shape, as docs/architecture.md describes it."""

from pathlib import Path

import grimp
import networkx
import pytest

from fulda.engine import registry


def test_no_files_import_each_other_in_a_ring():
    graph = grimp.build_graph("fulda", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    rings = networkx.strongly_connected_components(networkx.DiGraph(imports))
    assert [ring for ring in rings if len(ring) > 1] == []


@pytest.mark.parametrize("title", registry.TITLES.values(), ids=lambda title: title.id)
def test_every_system_has_one_shape(title):
    names = {path.stem for path in Path(title.data).parent.iterdir()} - {"__init__", "__pycache__"}
    assert names == {
        "title",
        "scenario",
        "state",
        "game",
        "rules",
        "referee",
        "setup",
        "staff",
        "data",
    }
