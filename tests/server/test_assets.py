from skipbo._server.assets import Assets

LINES = [
    ("// why", ""),
    ("/**", ""),
    (" * @param {string} name", ""),
    (" */", ""),
    ('const site = "https://example.org/*"; // kept', None),
    ("  /** @type {Element} */ (target).focus();", None),
    ("next(/* kept */);", None),
    ("  /* gone */", ""),
]


def test_scripts_are_served_without_comment_lines_and_keep_their_line_numbers(tmp_path):
    source = "\n".join(line for line, _ in LINES)
    for name in ["main.js", "index.html"]:
        (tmp_path / name).write_bytes(source.encode())
    assets = Assets(tmp_path)

    def served(name):
        return assets.files[name].decode()

    assert served("main.js").split("\n") == [line if shown is None else shown for line, shown in LINES]
    assert served("index.html") == source
