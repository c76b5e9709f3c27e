"""Bundles the client, so that an open page holds all that it can need: its styles, one script, one text."""

import html
import json
import re
import shutil
import subprocess
from collections import defaultdict

from scripts.environment import ROOT, run
from skipbo._server.assets import WEB_FOLDER, Assets

# One folder deep, as the modules are that work out addresses from their own.
SCRIPT = "offline/start.js"
_SHEET = r'<link rel="stylesheet" href="{{root}}static/{{build}}/([^"]+)">\s*'


def bundled() -> tuple[str, bytes, dict[str, bytes]]:
    """The page, the styles that go in it, and the files beside it."""
    sources = Assets().files
    page, icons = sources["index.html"].decode(), sources.pop("art/icons.svg").decode()
    # In the order in which a server's page comes by them: its own, the shared ones, and a screen's.
    first = re.findall(_SHEET, page)
    later = sorted((name for name in sources if name.endswith(".css")), key=lambda name: name.count("/"))
    sheets = b"".join(sources[name] for name in dict.fromkeys(first + later))
    files = {name: sources[name] for name in sources if name.startswith(("art/", "manifest."))} | {
        SCRIPT: _esbuild("--bundle", "--format=esm", SCRIPT),
        "offline/worker.js": _esbuild("--bundle", "--format=esm", "offline/worker.js"),
    }
    page = re.sub(_SHEET, "", page).replace("/main.js", f"/{SCRIPT}")
    page = page.replace("</body>", f"{_no_script(sources)}{icons.replace('<svg', '<svg hidden', 1)}</body>")
    return page, _esbuild("--loader=css", source=sheets), files | _texts(sources)


def _no_script(sources: dict[str, bytes]) -> str:
    """For when the script does not arrive, and so nothing can choose a language."""
    lines = []
    tags = [name.split("/")[1] for name in sources if name.endswith("/offline.json")]
    for tag in sorted(tags, key=lambda tag: tag != "en"):
        game, offline = (json.loads(sources[f"messages/{tag}/{name}.json"]) for name in ("game", "offline"))
        words, retry = map(html.escape, (offline["offline"]["stop_download"], game["app"]["retry"]))
        lines.append(f'<p lang="{tag}">{words} <a href="">{retry}</a></p>')
    return f'<div id="no-script" class="sheet lone">{"".join(lines)}</div>'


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
