"""Textures with known faults, and the reports of `mipwalk check`."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np

from support.program import MIPWALK
from support.shipping import ShippingTest

SIDE = 128


def smooth_noise(seed, grain=0.08):
    """Tiles, with a mean of 0 and a deviation of 1."""
    frequencies = np.fft.fftfreq(SIDE)
    keep = np.exp(-(frequencies**2 + frequencies[:, None] ** 2) / grain**2)
    noise = np.fft.ifft2(np.fft.fft2(np.random.default_rng(seed).normal(size=(SIDE, SIDE))) * keep).real
    return (noise - noise.mean()) / noise.std()


def stone(seed=1):
    return np.clip((130, 110, 90) + 30 * smooth_noise(seed)[..., None], 0, 255)


def normals(heights=None):
    """Green up: a normal leans away from higher ground, and rows run downwards."""
    down, across = np.gradient(1.5 * smooth_noise(2) if heights is None else heights)
    vectors = np.dstack([-across, down, np.ones_like(down)])
    return vectors / np.linalg.norm(vectors, axis=2, keepdims=True)


def encoded(vectors):
    return np.round(127.5 + 127.5 * vectors)


def cutout(mask, hidden=None):
    pixels = np.dstack([stone(), 255 * mask])
    if hidden is not None:
        pixels[~mask, :3] = hidden
    return pixels


BLOBS = smooth_noise(3, grain=0.02) > 0
WIRES = np.broadcast_to(np.arange(SIDE) % 8 == 0, (SIDE, SIDE))


class CheckCase(ShippingTest):
    def reports(self, *arguments, **options):
        """By file. The exit status must go by the findings alone."""
        result = self.mipwalk("check", "--json", *arguments, status=None, **options)
        reports = {report["file"]: report for report in json.loads(result.stdout)}
        self.assertEqual(result.returncode, int(any(report["findings"] for report in reports.values())), result.stderr)
        return reports

    def rules(self, *arguments, **options):
        """The rules of each file's findings, for the files that have any."""
        return {file: [finding["rule"] for finding in report["findings"]]
                for file, report in self.reports(*arguments, **options).items() if report["findings"]}

    def report(self, name, *options):
        return next(iter(self.reports(*options, "--", name).values()))

    def findings(self, name, *options):
        return {finding["rule"]: finding for finding in self.report(name, *options)["findings"]}

    def notes(self, name, *options):
        return {note["rule"]: note for note in self.report(name, *options)["notes"]}

    def role(self, name, *options):
        report = self.report(name, *options)
        return report["role"], report["role_source"]

    def only(self, rule, name, *options):
        findings = self.findings(name, *options)
        self.assertEqual(list(findings), [rule], name)
        return findings[rule]

    def assert_clean(self, name, *options):
        self.assertEqual(self.findings(name, *options), {}, name)

    def paste(self, command):
        path = f"{Path(MIPWALK).parent}:{os.environ['PATH']}"
        subprocess.run(command, shell=True, check=True, cwd=self.dir, env={**os.environ, "PATH": path}, capture_output=True)

    def assert_cures(self, finding, fixed=None, *options):
        """Runs its command, and returns the name of the copy, which has no finding, nor that note."""
        self.paste(finding["command"])
        fixed = fixed or shlex.split(finding["command"])[3]
        self.assert_clean(fixed, *options)
        self.assertNotIn(finding.get("rule"), self.notes(fixed, *options))
        return fixed

    def configure(self, name=".mipwalk.json", **keys):
        return self.write(name, json.dumps(keys).encode())
