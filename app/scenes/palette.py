"""The colours of both themes. Pages get them as CSS variables, pictures as they are."""

LIGHT = {
    "paper": "#ffffff",
    "wash": "#f5f4f0",
    "ink": "#1d232b",
    "muted": "#5a6471",
    "grid": "#e6e7e9",
    "rule": "#c3c8ce",
    "accent": "#d2410f",
    "point": "#35618f",
    "contour": "#3f74a8",
    "best": "#14795a",
    "test": "#a3279b",
    "pin1": "#6236d1",
    "pin2": "#00785c",
    "pin3": "#9a6b00",
    "pin4": "#c2257f",
}

DARK = {
    "paper": "#14181e",
    "wash": "#1e242c",
    "ink": "#e9ecf0",
    "muted": "#a3adb9",
    "grid": "#282f39",
    "rule": "#48525f",
    "accent": "#ff8f52",
    "point": "#86b4e3",
    "contour": "#4d86bd",
    "best": "#5cd6a9",
    "test": "#f08ce8",
    "pin1": "#c4b0ff",
    "pin2": "#5ee6b8",
    "pin3": "#f2d65c",
    "pin4": "#ff9fcf",
}


def palette(theme: str, accent: str | None) -> dict[str, str]:
    colours = DARK if theme == "dark" else LIGHT
    return colours | {"accent": f"#{accent}"} if accent else colours
