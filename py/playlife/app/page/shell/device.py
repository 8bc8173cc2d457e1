"""Detects browsers by user agent, for missing features that fail silently and cannot be tested for."""

import js

_AGENT = str(js.navigator.userAgent)
_APPS = ("; wv)", "MicroMessenger/", " QQ/", "Weibo", "DingTalk", "FBAN/", "FB_IAB/", "Instagram", " Line/")
# The first versions with a folder picker. Earlier ones offer only files, or lose their paths.
_FOLDERS_ON_IOS = 18, 4
_FOLDERS_ON_ANDROID = {"Chrome/": (132,), "Firefox/": (142,)}


def is_webkit() -> bool:
    """Safari, and every browser on an iPhone or an iPad."""
    return bool(js.navigator.vendor == "Apple Computer, Inc.")


def is_firefox() -> bool:
    return "Firefox/" in _AGENT


def is_ios() -> bool:
    """Whether this is an iPhone or iPad. An iPad claims to be a Mac, but no Mac has a touch screen."""
    return "like Mac OS X" in _AGENT or ("Macintosh" in _AGENT and js.navigator.maxTouchPoints > 1)


def is_on_home_screen() -> bool:
    return bool(js.matchMedia("(display-mode: standalone)").matches)


def is_inside_an_app() -> bool:
    """Whether this is the browser within a chat app, or the like."""
    if is_ios() and "Safari/" not in _AGENT:
        return not is_on_home_screen()
    return any(mark in _AGENT for mark in _APPS)


def picks_folders() -> bool:
    if is_ios():
        return (_version("Version/") or _version(" OS ")) >= _FOLDERS_ON_IOS
    if "Android" in _AGENT:
        new_enough = any(_version(name) >= first for name, first in _FOLDERS_ON_ANDROID.items())
        return new_enough and not is_inside_an_app()
    return True


def _version(after: str) -> tuple[int, ...]:
    """The numbers that follow a name in the user agent, if any."""
    if after not in _AGENT:
        return ()
    numbers = _AGENT.split(after)[1].split(" ")[0].replace("_", ".").split(".")
    return tuple([int(number) for number in numbers if number.isdigit()])
