import json

from skipbo._server.assets import WEB_FOLDER

CATALOGUES = {
    folder.name: {
        f"{area}.{key}": text
        for path in folder.glob("*.json")
        for area, texts in json.loads(path.read_text(encoding="utf-8")).items()
        for key, text in texts.items()
    }
    for folder in sorted((WEB_FOLDER / "messages").iterdir())
}
TRANSLATED = [language for language in CATALOGUES if language != "en"]
