"""Times entrograph beside its peers, checks that they agree, and prints Markdown tables.

Run it with `cargo xtask compare`. It fails only if two values that should agree do not, or could
not be compared. A missed speed target is shown in bold.
"""

import argparse
import logging
import os
import platform
import sys
import warnings
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="also compare on the real series in this folder")
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        help="run only the rows whose table, name or peer contains this text",
    )
    parser.add_argument("--slow", action="store_true", help="also run the peers that take hours")
    options = parser.parse_args()
    if options.data and not options.data.is_dir():
        parser.error(f"--data: {options.data} is not a folder")

    # These would hold the peers' OpenBLAS to one kind of processor. It reads them on loading.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    from harness import silenced

    with silenced():
        from tables import tables
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)

    print(hardware())
    shown = [table.only(options.only) for table in tables(options.data, options.slow)]
    if not any(table.rows for table in shown):
        parser.error("--only: no row contains that text")
    disagreements = [name for table in shown for name in table.run()]
    for name in disagreements:
        print(f"no agreement: {name}", file=sys.stderr)
    return 1 if disagreements else 0


def hardware() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(models, platform.machine())
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return f"{processor}, {cores} cores, {platform.system()}, Python {platform.python_version()}."


if __name__ == "__main__":
    sys.exit(main())
