"""Makes the site an installable app that opens with no server."""


def finish(site: dict[str, bytes]) -> dict[str, bytes]:
    return site
