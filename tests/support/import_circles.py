"""A contract for import-linter: no files import each other in a circle.

Its own `acyclic_siblings` also forbids two packages to use parts of each other, and misses a
circle through an `__init__.py`.
"""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph, verbose):
        importers = {name: graph.find_modules_that_directly_import(name) for name in graph.modules}
        try:
            TopologicalSorter(importers).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(check.metadata["circle"]))
