"""Reading a map that has been built already."""

from pathlib import Path

from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import DataError


def read_folder(folder: Path) -> DataFiles:
    if not (folder / "hexes.csv").is_file():
        raise DataError(f"{folder} has no map; build that one first")
    paths = [*folder.glob("*.csv"), *folder.glob("*.toml")]
    return DataFiles({path.name: path.read_text(encoding="utf-8-sig") for path in paths})
