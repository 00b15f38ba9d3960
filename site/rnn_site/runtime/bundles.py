"""Bundle the TypeScript and the styles."""

from pathlib import Path

from .cache import cached
from .downloads import NETWORK_ADVICE, PINS, WEB, deno

# Pyodide imports these only where it finds Node.
NODE_ONLY = ["--external=node:*", "--external=ws"]


def _make(folder: Path) -> None:
    def bundle(doing: str, *arguments: str) -> None:
        options = ["--quiet", "--minify", "--platform", "browser", "--outdir", str(folder)]
        # The first bundle on a machine downloads the bundler.
        deno(doing, "bundle", *options, *arguments, advice=NETWORK_ADVICE)

    bundle("Bundling the page's scripts", "--format", "iife", "main.ts", "offline.ts", "reload.ts")
    bundle("Bundling the editor", "editor.ts")
    bundle("Bundling the workers", "python/worker.ts", "python/sandbox.ts", *NODE_ONLY)


def bundles() -> Path:
    """A folder with a .js file for each entry point."""
    return cached("bundles", [*PINS, Path(__file__), *sorted(WEB.rglob("*.ts"))], _make)


def styles() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted((WEB / "styles").glob("*.css")))
