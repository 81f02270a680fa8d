"""Where the workflow and its configs are: inside the package in a wheel, and at the top of a checkout."""

from pathlib import Path

from nimatlas.errors import InputError, quoted

_PACKAGE = Path(__file__).parents[1]
PIPELINE = _PACKAGE / "pipeline" if (_PACKAGE / "pipeline").is_dir() else _PACKAGE.parents[1]
DEFAULT_CONFIG = PIPELINE / "config.yaml"
NAMES = ("quick", "deep", "frontier", "records")
DEFAULT_RESULTS = Path("data/results")


def config_file(name: str | Path | None) -> Path:
    """A file, or one of the `NAMES`. With no name: config.yaml here, or else the default one."""
    if name is None:
        return Path("config.yaml") if Path("config.yaml").exists() else DEFAULT_CONFIG
    if str(name).lower() in NAMES and not Path(name).is_file():
        return shipped_config(str(name))
    return Path(name)


def shipped_config(name: str) -> Path:
    if name.lower() not in NAMES:
        raise InputError(f"There is no shipped config {quoted(name)}. They are: {', '.join(NAMES)}.")
    return PIPELINE / "workflow" / "configs" / f"{name.lower()}.yaml"
