#!/usr/bin/env python3
"""Time litlab beside its peers, in turn within one run, and print Markdown tables of medians and ratios."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SCENE_FOLDER = ROOT / "benchmarks/scenes"
PEER_SOURCE = ROOT / "benchmarks/opengl_peer.c"
TUTORIAL_SHADER = ROOT / "examples/blinn-phong.shader"
EXAMPLE_GRAPH = ROOT / "examples/urp-half-lambert.shadergraph"
# Those that the OpenGL peer draws too.
PEER_SCENES = ["one-light", "five-lights", "million-triangles"]
SCENES = [*PEER_SCENES, "textured", "standard", "raymarch", "urp-lit"]


@dataclass(frozen=True)
class Sample:
    ms: float
    peak_mb: float


Measure = Callable[[], Sample]


class Runner:
    """Starts the programs under test."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.devices: set[str] = set()
        self.environment = dict(os.environ, LP_NUM_THREADS=str(options.threads), MESA_SHADER_CACHE_DISABLE="true")
        if mesa := options.mesa:
            self.environment |= {
                "LD_LIBRARY_PATH": f"{mesa}/lib",
                "__EGL_VENDOR_LIBRARY_DIRS": f"{mesa}/share/glvnd/egl_vendor.d",
                "VK_ICD_FILENAMES": f"{mesa}/share/vulkan/icd.d/lvp_icd.x86_64.json",
            }

    def run(self, *command: object, worst_status: int = 0) -> tuple[str, Sample]:
        """A program's output, and its time from start to exit."""
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, env=self.environment)
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        if not 0 <= os.waitstatus_to_exitcode(status) <= worst_status:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{output}")
        return output, Sample((time.perf_counter() - start) * 1e3, usage.ru_maxrss * 1024 / 1e6)

    def litlab(self, *arguments: object, threads: int | None = None) -> tuple[dict[str, Any], Sample]:
        flags = ["--threads", threads or self.options.threads, "--format", "json"]
        output, sample = self.run(self.options.litlab, *arguments, *flags, worst_status=int(arguments[0] == "check"))
        return json.loads(output), sample

    def frames(self, scene: Path, *flags: str, size: str = "1920x1080", threads: int | None = None) -> Measure:
        def measure() -> Sample:
            arguments = ["bench", scene, "--size", size, "--frames", self.options.frames, *flags]
            report, sample = self.litlab(*arguments, threads=threads)
            if report["engine"] == "gpu" or not (flags or threads):
                self.devices.add(report["device"])
            return Sample(report["median_ms"], sample.peak_mb)

        return measure

    def peer_frames(self, scene: Path) -> list[Measure]:
        """Empty for a scene that the OpenGL peer lacks."""

        def measure() -> Sample:
            output, sample = self.run(self.peer(), scene.stem, self.options.frames)
            report = json.loads(output)
            self.devices.add(report["device"])
            return Sample(report["median_ms"], sample.peak_mb)

        return [measure] if scene.stem in PEER_SCENES else []

    def peer(self) -> Path:
        binary: Path = self.options.peer_binary or self.scratch / "opengl_peer"
        if not binary.exists():
            self.run("cc", "-O2", PEER_SOURCE, "-o", binary, "-lEGL", "-lOpenGL", "-lm")
        return binary

    def scenes(self) -> list[Path]:
        return [self.scene(name) for name in self.options.scenes]

    def scene(self, name: str) -> Path:
        """One that is too long to keep has a script that prints it."""
        script = SCENE_FOLDER / f"{name}.py"
        if not script.exists():
            return SCENE_FOLDER / f"{name}.toml"
        scene = self.scratch / f"{name}.toml"
        scene.write_text(self.run(sys.executable, script)[0])
        return scene

    def in_turn(self, *measures: Measure, repeats: int = 1) -> list[Sample]:
        """Alternating spreads any drift of the machine over all of them."""
        rounds = [[measure() for measure in measures] for _ in range(self.options.rounds * repeats)]
        return [
            Sample(statistics.median(sample.ms for sample in samples), max(sample.peak_mb for sample in samples))
            for samples in zip(*rounds, strict=True)
        ]


def row(*cells: object) -> None:
    text = (f"{cell:.{2 if cell < 10 else 1}f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(text)} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def cpu_table(runner: Runner) -> None:
    heading("Scene", "CPU ms", "AVX2 ms", "MB", "GPU engine ms", "GL ms", "Peer / CPU", "Peer / AVX2", "GPU / GL")
    for scene in runner.scenes():
        ours = [runner.frames(scene), runner.frames(scene, "--simd", "avx2"), runner.frames(scene, "--engine", "gpu")]
        cpu, avx2, gpu, *gl = runner.in_turn(*ours, *runner.peer_frames(scene))
        peer = gl[0] if gl else gpu
        gl_ms, fairness = (peer.ms, gpu.ms / peer.ms) if gl else ("", "")
        row(scene.stem, cpu.ms, avx2.ms, cpu.peak_mb, gpu.ms, gl_ms, peer.ms / cpu.ms, peer.ms / avx2.ms, fairness)


def gpu_table(runner: Runner) -> None:
    heading("Scene", "GPU engine ms", "GL ms", "Ratio")
    for scene in runner.scenes():
        gpu, *gl = runner.in_turn(runner.frames(scene, "--engine", "gpu"), *runner.peer_frames(scene))
        row(scene.stem, gpu.ms, *((gl[0].ms, gpu.ms / gl[0].ms) if gl else ("", "")))


def startup_table(runner: Runner) -> None:
    def start_to_png(engine: str) -> Measure:
        return lambda: runner.litlab("render", TUTORIAL_SHADER, "-o", runner.scratch / "a.png", "--engine", engine)[1]

    heading("Process start to PNG", "CPU ms", "GPU engine ms", "Ratio")
    cpu, gpu = runner.in_turn(start_to_png("cpu"), start_to_png("gpu"), repeats=5)
    row(TUTORIAL_SHADER.name, cpu.ms, gpu.ms, gpu.ms / cpu.ms)


def graph_table(runner: Runner) -> None:
    def start_to_png(graph: Path) -> Measure:
        return lambda: runner.litlab("render", graph, "-o", runner.scratch / "a.png", "--sample-textures")[1]

    heading("Graph", "File, KB", "Process start to PNG, ms", "MB")
    graphs = runner.options.graphs
    for graph, sample in zip(graphs, runner.in_turn(*map(start_to_png, graphs), repeats=3), strict=True):
        row(graph.name, graph.stat().st_size // 1000, sample.ms, sample.peak_mb)


def threads_table(runner: Runner) -> None:
    counts = [count for count in (2, 4, 8, 16) if count <= (os.cpu_count() or 1)]
    heading("Scene", "1 thread ms", *(f"Speed-up on {count}" for count in counts))
    for scene in runner.scenes():
        one, *more = runner.in_turn(*(runner.frames(scene, threads=count) for count in [1, *counts]))
        row(scene.stem, one.ms, *(one.ms / sample.ms for sample in more))


def grid_scene(folder: Path, objects: int = 100, lights: int = 1, rings: int = 16) -> Path:
    """Tori that cover about the same share of the picture however many there are; each light reaches all of them."""
    mesh = folder / f"torus-{rings}.obj"
    mesh.write_text(torus(rings))
    side = objects**0.5
    columns = round(side)
    text = "[camera]\nposition = [0, 0, -10]\n[[lights]]\n"
    text += '[[lights]]\ntype = "point"\nposition = [0, 0, -5]\nrange = 30\nrender_mode = "important"\n' * (lights - 1)
    for index in range(objects):
        x, y = (10 * (cell + 0.5) / side - 5 for cell in divmod(index, columns))
        text += f"[[objects]]\nmesh = '{mesh}'\nposition = [{x}, {y}, 0]\nscale = {3 / side}\n"
        text += f"shader = '{ROOT / 'examples/base-and-add.shader'}'\n"
    scene = folder / f"grid-{objects}-{lights}-{rings}.toml"
    scene.write_text(text)
    return scene


def torus(rings: int, sides: int = 32) -> str:
    lines = []
    for ring in range(rings):
        for side in range(sides):
            around, tube = 1j ** (4 * ring / rings), 0.5 * 1j ** (4 * side / sides)
            centre = around * (1 + tube.real)
            lines.append(f"v {centre.real} {centre.imag} {tube.imag}")
    for ring in range(rings):
        for side in range(sides):
            corners = [(ring, side), (ring + 1, side), (ring + 1, side + 1), (ring, side + 1)]
            lines.append("f " + " ".join(str(r % rings * sides + s % sides + 1) for r, s in corners))
    return "\n".join(lines) + "\n"


def scaling_table(runner: Runner) -> None:
    def grid(size: str = "1920x1080", **counts: int) -> Measure:
        return runner.frames(grid_scene(runner.scratch, **counts), size=size)

    heading("Ten times the", "ms before", "ms after", "Time ratio", "Memory ratio")
    for name, small, large in [
        ("triangles", grid(rings=32), grid(rings=320)),
        ("objects", grid(objects=400, rings=4), grid(objects=4000, rings=4)),
        ("lights", grid(lights=4), grid(lights=40)),
        ("pixels", grid("1200x675"), grid("3795x2134")),
    ]:
        before, after = runner.in_turn(small, large)
        row(name, before.ms, after.ms, after.ms / before.ms, after.peak_mb / before.peak_mb)


def square(cells: int, leans: Callable[[int, int], bool]) -> str:
    """A plane of 10 by 10 in square cells, each cut along the diagonal that `leans` chooses."""
    steps = [10 * step / cells - 5 for step in range(cells + 1)]
    lines = [f"v {x} 0 {z}" for x in steps for z in steps] + ["vn 0 1 0"]
    for x in range(cells):
        for z in range(cells):
            first = x * (cells + 1) + z + 1
            corners = [first, first + 1, first + cells + 2, first + cells + 1]
            a, b, c, d = corners if leans(x, z) else corners[1:] + corners[:1]
            lines += [f"f {a}//1 {b}//1 {c}//1", f"f {a}//1 {c}//1 {d}//1"]
    return "\n".join(lines) + "\n"


def generated_table(runner: Runner) -> None:
    scene = runner.scene("tessellated")

    def drawing(shader: str, name: str, mesh: str) -> list[str]:
        (runner.scratch / name).write_text(mesh)
        keys = [f"shader={scene.parent}/waves-{shader}.shader", f"mesh={runner.scratch / name}", "topology=triangles"]
        return [f"--set=objects.{index}.{key}" for index in (0, 1) for key in keys]

    # The tessellator's diagonals point at the middle of their patch.
    patches = drawing("mesh", "patches.obj", square(500, lambda x, z: (x % 50 < 25) == (z % 50 < 25)))
    fine = drawing("mesh", "fine.obj", square(500, lambda x, z: True))
    split = drawing("split", "coarse.obj", square(250, lambda x, z: True))
    heading("A million triangles from", "CPU ms", "From a mesh, ms", "Ratio", "GPU engine ms", "From a mesh, ms")
    for name, *ways in [("Tessellation", [], patches), ("A geometry stage", split, fine)]:
        measures = [runner.frames(scene, *flags, "--engine", engine) for engine in ("cpu", "gpu") for flags in ways]
        made, read, gpu_made, gpu_read = runner.in_turn(*measures)
        row(name, made.ms, read.ms, made.ms / read.ms, gpu_made.ms, gpu_read.ms)


def check_table(runner: Runner) -> None:
    def check(*arguments: object) -> Measure:
        return lambda: runner.litlab("check", *arguments)[1]

    heading("Checked", "ms", "MB", "ms with --all-variants")
    for path in runner.options.check:
        usual, every = runner.in_turn(check(path), check(path, "--all-variants"))
        row(path.name, usual.ms, usual.peak_mb, every.ms)


TABLES: dict[str, Callable[[Runner], None]] = {
    "cpu": cpu_table,
    "startup": startup_table,
    "graph": graph_table,
    "threads": threads_table,
    "scaling": scaling_table,
    "generated": generated_table,
    "check": check_table,
    "gpu": gpu_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=["cpu", "startup", "threads", "scaling"])
    parser.add_argument("--litlab", type=Path, default=ROOT / "target/release/litlab", help="the binary to time")
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES, help="the rows of cpu, threads and gpu")
    parser.add_argument("--peer-binary", type=Path, help="opengl_peer.c, already compiled")
    parser.add_argument("--mesa", type=Path, help="the prefix of a Mesa to use in place of the system's drivers")
    parser.add_argument("--check", type=Path, nargs="+", default=[ROOT / "examples"], help="what the check table times")
    parser.add_argument("--graphs", type=Path, nargs="+", default=[EXAMPLE_GRAPH], help="what the graph table times")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--frames", type=int, default=9, help="frames timed in one process")
    parser.add_argument("--rounds", type=int, default=3, help="processes for each figure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(options, Path(scratch))
        for table in options.tables:
            TABLES[table](runner)
    print("", *sorted(runner.devices), sep="\n")


if __name__ == "__main__":
    main()
