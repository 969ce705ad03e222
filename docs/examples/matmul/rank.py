"""Turns the output of tosagpu-candidates into a table, the least estimate first."""

import json
import re
import sys

SHOWN = r"\b(?:tile_[mnk]|prefetch|split_k) = \w+"

for line in sys.stdin:
    candidates = json.loads(line)["candidates"]
    print(len(candidates), "candidates")
    for candidate in sorted(candidates, key=lambda each: each["estimate_us"]):
        launches = []
        for launch in candidate["launches"]:
            family = launch["key"].partition("<")[0]
            fields = ", ".join(re.findall(SHOWN, launch["key"]))
            launches.append(
                f"{launch['engine']} {family}<{fields}>" if fields else family
            )
        print(f"{candidate['estimate_us']:5.1f} us ", " + ".join(launches))
