"""Starts the Chromium on PATH, else Playwright's own. Without either, it fails."""

import shutil

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright, *arguments):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(
        executable_path=path, args=[*QUIET, "--enable-unsafe-swiftshader", *arguments]
    )
