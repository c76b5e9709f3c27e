"""Bundles the client in two parts: the start screen, and the other screens, which come with Python."""

import html
import json
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from scripts.environment import ROOT, run
from skipbo._server.assets import Assets

# One folder deep, as the modules are that work out addresses from their own.
SCRIPT, SHARED, SCREENS = "offline/start.js", "offline/shared.js", "offline/screens.js"
_LATER = re.compile(r'import\("\./(features/(?!home/)[^"]+)"\)')
_SHEET = r'<link rel="stylesheet" href="{{root}}static/{{build}}/([^"]+)">\s*'


def bundled() -> tuple[str, bytes, dict[str, bytes]]:
    """The page, the styles that go in it, and the files beside it."""
    sources = Assets().files
    page, icons = sources["index.html"].decode(), sources.pop("art/icons.svg").decode()
    # In the order in which a server's page comes by them: its own, the shared ones, and a screen's.
    first = re.findall(_SHEET, page)
    later = sorted((name for name in sources if name.endswith(".css")), key=lambda name: name.count("/"))
    sheets = b"".join(sources[name] for name in dict.fromkeys(first + later))
    files = {name: sources[name] for name in sources if name.startswith(("art/", "manifest."))}
    files |= _scripts(sources)
    files |= _texts(sources, (files[SHARED] + files[SCRIPT]).decode())
    # The page names both scripts, so that they download side by side.
    page = re.sub("(<script .*)main.js(.*)", rf"\1{SHARED}\2\1{SCRIPT}\2", re.sub(_SHEET, "", page))
    page = page.replace("</body>", f"{_no_script(sources)}{icons.replace('<svg', '<svg hidden', 1)}</body>")
    return page, _esbuild("--loader=css", source=sheets), files


def _scripts(sources: dict[str, bytes]) -> dict[str, bytes]:
    """esbuild would make a file for each `import()`, so only one is left: that of all the later screens."""
    modules = {name: sources[name].decode() for name in sources if name.endswith(".js")}
    screens = (f'"{name}": () => require("../{name}")' for name in _LATER.findall(modules["main.js"]))
    modules[SCREENS] = f"export default {{{','.join(dict.fromkeys(screens))}}}"
    modules["main.js"] = _LATER.sub(
        rf"import('./{SCREENS}').then(all => all.default['\1']())", modules["main.js"]
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, code in modules.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            code = re.sub(r'import(\("[^"]+"\))', r"Promise.resolve().then(() => require\1)", code)
            Path(folder, name).write_bytes(code.encode())
        options = "--bundle", "--format=esm", "--outdir=built/offline", "--chunk-names=shared"
        _esbuild(*options, "--splitting", SCRIPT, SCREENS, folder=folder)
        _esbuild(*options, "offline/worker.js", folder=folder)
        return {f"offline/{path.name}": path.read_bytes() for path in sorted(Path(folder).glob("built/*/*"))}


def _no_script(sources: dict[str, bytes]) -> str:
    """For when the script does not arrive, and so nothing can choose a language."""
    lines = []
    tags = [name.split("/")[1] for name in sources if name.endswith("/offline.json")]
    for tag in sorted(tags, key=lambda tag: tag != "en"):
        game, offline = (json.loads(sources[f"messages/{tag}/{name}.json"]) for name in ("game", "offline"))
        words, retry = map(html.escape, (offline["offline"]["stop_download"], game["app"]["retry"]))
        lines.append(f'<p lang="{tag}">{words} <a href="">{retry}</a></p>')
    return f'<div id="no-script" class="sheet lone">{"".join(lines)}</div>'


def _texts(sources: dict[str, bytes], first_scripts: str) -> dict[str, bytes]:
    """A file of messages comes with the other screens, unless the first scripts name one of its areas."""
    named = set(re.findall(r'["`](\w+)\.', first_scripts))
    files: dict[str, dict[str, dict[str, object]]] = defaultdict(lambda: defaultdict(dict))
    for name, content in sources.items():
        if name.startswith("messages/") and not name.endswith("/notices.json"):  # Only a server sends those.
            areas = json.loads(content)
            part = "screens" if named.isdisjoint(areas) else "game"
            for area, messages in areas.items():
                files[f"messages/{name.split('/')[1]}/{part}.json"][area] |= messages
    return {
        name: json.dumps(areas, ensure_ascii=False, separators=(",", ":")).encode()
        for name, areas in files.items()
    }


def _esbuild(*arguments: str, source: bytes = b"", folder: str | None = None) -> bytes:
    tools = ROOT / "node_modules/.bin"
    if not shutil.which("esbuild", path=tools):
        run(shutil.which("npm") or "npm", "ci", "--silent")
    oldest = json.loads((ROOT / "package.json").read_text())["browserslist"]
    target = ",".join(re.sub("(_saf)? >= ", "", browser) for browser in oldest)
    command = [shutil.which("esbuild", path=tools) or "esbuild", *arguments, f"--target={target}"]
    command += ["--minify", "--charset=utf8", "--log-level=warning"]
    return subprocess.run(command, cwd=folder, input=source, stdout=subprocess.PIPE, check=True).stdout
