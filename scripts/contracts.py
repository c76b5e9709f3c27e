"""A kind of contract that import-linter lacks: its own can only list what is forbidden."""

import sys

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """These packages import only each other and the standard library."""

    modules = fields.ListField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        packages: list[str] = self.modules  # type: ignore[assignment]
        inside = {*packages}.union(*map(graph.find_descendants, packages))
        standard = {*sys.stdlib_module_names, "typing_extensions"}  # a backport of `typing`
        imports = [
            f"{module} imports {other}"
            for module in sorted(inside)
            for other in graph.find_modules_directly_imported_by(module) - inside - standard
        ]
        return ContractCheck(kept=not imports, metadata={"imports": imports})

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error("\n".join(check.metadata["imports"]))
