"""A collection's paths as folders, and search among them. No DOM here, so CPython tests it too."""


def common_folder(paths: list[str]) -> str:
    """The deepest folder that holds every path. A folder is "" or ends in "/"."""
    folder = parent(paths[0])
    while not all(path.startswith(folder) for path in paths):
        folder = parent(folder)
    return folder


def parent(path: str) -> str:
    return path[: path.rstrip("/").rfind("/") + 1]


def name(path: str) -> str:
    return path.rstrip("/").split("/")[-1]


def contents(paths: list[str], folder: str) -> list[tuple[str, int]]:
    """What a folder holds: its folders, each with its number of files, and then its files, each with 0."""
    counts: dict[str, int] = {}
    for path in paths:
        if path.startswith(folder):
            end = path.find("/", len(folder)) + 1
            child = path[:end] if end else path
            counts[child] = counts.get(child, 0) + bool(end)
    return sorted(counts.items(), key=lambda item: (not item[1], item[0].lower(), item[0]))


def search(paths: list[str], query: str) -> list[str]:
    """The files whose path has every word. Those with all of them in their own name come first."""
    words = query.lower().split()

    def has_words(text: str) -> bool:
        return all(word in text.lower() for word in words)

    found = [path for path in paths if has_words(path)]
    return sorted(found, key=lambda path: (not has_words(name(path)), name(path).lower(), path))
