import re

import pytest

from app.cli import main
from app.paths import ROOT
from app.settings import Settings

PAGE = (ROOT / "docs/settings.md").read_text(encoding="utf-8")


def test_every_setting_is_documented_with_its_default():
    documented = dict(re.findall(r"^\| `THALWEG_(\w+)` \|(?: `(.+?)`)? \|", PAGE, re.MULTILINE))
    assert documented == {
        name.upper(): "" if field.default is None or field.default_factory else str(field.default).lower()
        for name, field in Settings.model_fields.items()
    }


def test_a_key_that_no_header_can_carry_is_refused():
    with pytest.raises(ValueError, match="ASCII"):
        Settings(database_url="sqlite:///unused", operator_key="clé")


def test_every_option_is_documented():
    assert re.findall(r"^\| `(--[\w-]+)`", PAGE, re.MULTILINE) == [option.opts[0] for option in main.params]


def test_the_docs_name_no_setting_that_does_not_exist():
    text = "".join(path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    assert {name.lower() for name in re.findall(r"THALWEG_([A-Z_]+)", text)} == set(Settings.model_fields)
