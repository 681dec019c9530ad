"""No files import each other in a circle, even inside a function or under TYPE_CHECKING."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def import_order(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    return list(TopologicalSorter(imports).static_order())


def test_there_are_no_circles():
    order = import_order("demesne")
    assert order.index("demesne.engine.state") < order.index("demesne.engine.system")


@pytest.mark.parametrize("guard", ["if True:", "def later():", "if TYPE_CHECKING:"])
def test_a_circle_is_found(tmp_path, monkeypatch, guard):
    (package := tmp_path / "circular").mkdir()
    (package / "__init__.py").touch()
    (package / "a.py").write_text("from circular import b\n")
    (package / "b.py").write_text(f"from typing import TYPE_CHECKING\n{guard}\n    from circular import a\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CycleError, match=r"circular\.b"):
        import_order("circular")
