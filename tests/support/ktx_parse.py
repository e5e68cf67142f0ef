"""A KTX 2 file as ktx-parse, which is not ours, reads it."""

import json
import subprocess

from support.program import ROOT

READ_KTX2 = """
import {read} from "ktx-parse";
import {readFileSync} from "fs";
const file = read(readFileSync(process.argv[1]));
console.log(JSON.stringify(file, (key, value) => value?.type === "Buffer" ? value.data
                                                 : value instanceof Uint8Array ? [...value] : value));
"""


def parse_ktx2(path):
    return json.loads(subprocess.run(["node", "--input-type=module", "-e", READ_KTX2, path],
                                     cwd=ROOT / "tests", check=True, capture_output=True).stdout)
