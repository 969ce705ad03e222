"""Installs the packages of conda.txt into PREFIX, with no conda client.

PREFIX/bin and PREFIX/lib would shadow the system's zlib, libxml2 and more, so the few
files that the project needs in reach are gathered in PREFIX/exposed.
"""

import argparse
import asyncio
import json
from pathlib import Path

import rattler

# A process holds one C++ runtime, and lavapipe needs a newer one than Debian 12's.
LIBRARIES = ["libvulkan.so.1", "libstdc++.so.6", "libgcc_s.so.1"]


async def install(prefix: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


def link(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True)
    for file in files:
        (folder / file.name).symlink_to(file)


def copy_manifest(prefix: Path, pattern: str, section: str, destination: Path) -> None:
    """Makes the library's path absolute, so that the loader need not search."""
    [source] = (prefix / "share/vulkan").glob(pattern)
    manifest = json.loads(source.read_text())
    library = Path(manifest[section]["library_path"]).name
    manifest[section]["library_path"] = str(prefix / "lib" / library)
    destination.parent.mkdir()
    destination.write_text(json.dumps(manifest))


def expose(prefix: Path) -> None:
    exposed = prefix / "exposed"
    link(list(prefix.glob("bin/spirv-*")), exposed / "bin")
    link([prefix / "lib" / name for name in LIBRARIES], exposed / "lib")
    # Renamed, because tools/dev hides the system's lavapipe by its manifest's name.
    copy_manifest(prefix, "icd.d/lvp_icd*", "ICD", exposed / "drivers/lavapipe.json")
    copy_manifest(
        prefix,
        "explicit_layer.d/VkLayer_khronos_validation.json",
        "layer",
        exposed / "layers/validation.json",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("--headers", action="store_true", help="only what builds need")
    options = parser.parse_args()
    prefix = options.prefix.resolve()
    specs = Path(__file__).with_name("conda.txt").read_text().splitlines()
    if options.headers:
        asyncio.run(install(prefix, [spec for spec in specs if "-headers " in spec]))
    else:
        asyncio.run(install(prefix, specs))
        expose(prefix)


if __name__ == "__main__":
    main()
