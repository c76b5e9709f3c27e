"""Bundles the client, so that an open page holds all that it can need: one script, one sheet, one text."""

import json
import re
import shutil
import subprocess
from collections import defaultdict

from scripts.environment import ROOT, run
from skipbo._server.assets import WEB_FOLDER, Assets

# One folder deep, as the modules are that work out addresses from their own.
SCRIPT, STYLES = "offline/start.js", "site.css"
_SHEET = r'<link rel="stylesheet" href="{{root}}static/{{build}}/([^"]+)">\s*'


def bundled() -> tuple[str, dict[str, bytes]]:
    """The page, and the files beside it."""
    sources = Assets().files
    page, icons = sources["index.html"].decode(), sources.pop("art/icons.svg").decode()
    # In the order in which a server's page comes by them: its own, the shared ones, and a screen's.
    first = re.findall(_SHEET, page)
    later = sorted((name for name in sources if name.endswith(".css")), key=lambda name: name.count("/"))
    sheets = b"".join(sources[name] for name in dict.fromkeys(first + later))
    files = {name: sources[name] for name in sources if name.startswith(("art/", "manifest."))} | {
        SCRIPT: _esbuild("--bundle", "--format=esm", SCRIPT),
        "offline/worker.js": _esbuild("--bundle", "--format=esm", "offline/worker.js"),
        STYLES: _esbuild("--loader=css", source=sheets),
    }
    page = re.sub(_SHEET, lambda link: link[0].replace(first[0], STYLES) if link[1] == first[0] else "", page)
    page = page.replace("/main.js", f"/{SCRIPT}")
    page = page.replace("</body>", f"{icons.replace('<svg', '<svg hidden', 1)}</body>")
    return page, files | _texts(sources)


def _texts(sources: dict[str, bytes]) -> dict[str, bytes]:
    languages: dict[str, dict[str, dict[str, object]]] = defaultdict(lambda: defaultdict(dict))
    for name, content in sources.items():
        if name.startswith("messages/") and not name.endswith("/notices.json"):  # Only a server sends those.
            for area, messages in json.loads(content).items():
                languages[name.split("/")[1]][area] |= messages
    return {
        f"messages/{tag}/game.json": json.dumps(areas, ensure_ascii=False, separators=(",", ":")).encode()
        for tag, areas in languages.items()
    }


def _esbuild(*arguments: str, source: bytes = b"") -> bytes:
    tools = ROOT / "node_modules/.bin"
    if not shutil.which("esbuild", path=tools):
        run(shutil.which("npm") or "npm", "ci", "--silent")
    oldest = json.loads((ROOT / "package.json").read_text())["browserslist"]
    target = ",".join(re.sub("(_saf)? >= ", "", browser) for browser in oldest)
    command = [shutil.which("esbuild", path=tools) or "esbuild", *arguments, f"--target={target}"]
    command += ["--minify", "--charset=utf8", "--log-level=warning"]
    return subprocess.run(command, cwd=WEB_FOLDER, input=source, stdout=subprocess.PIPE, check=True).stdout
