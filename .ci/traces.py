#!/usr/bin/env python3
"""Check `litlab debug` on two acceptance scenes, against a ray cast that shares nothing with litlab.

usage: traces.py LITLAB ARTICLES_FOLDER
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import numpy as np

SIDE = 256
GRID = [(x, y) for x in range(40, SIDE - 20, 24) for y in range(40, SIDE - 20, 24)]
# Vertices snap to 1/256 of a pixel, and the specular power magnifies that.
TOLERANCE = 5e-3


def litlab(*arguments: object) -> dict:
    command = [sys.argv[1], *map(str, arguments), "--size", f"{SIDE}x{SIDE}", "--format", "json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def rotation(euler_degrees: list[float]) -> np.ndarray:
    """Unity turns about Z, then X, then Y."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(euler_degrees)), np.cos(np.radians(euler_degrees))
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return about_y @ about_x @ about_z


def world_triangles(item: dict, folder: Path) -> tuple[np.ndarray, np.ndarray]:
    """The position and the normal of each corner. Import negates X."""
    lines = [line.split() for line in (folder / item["mesh"]).read_text().splitlines() if line]
    points, normals = (np.array([it[1:] for it in lines if it[0] == tag], float) * [-1, 1, 1] for tag in ("v", "vn"))
    corners = [[corner.split("/") for corner in line[1:]] for line in lines if line[0] == "f"]
    point_index, normal_index = ([[int(corner[at]) - 1 for corner in face] for face in corners] for at in (0, 2))
    matrix = rotation(item["rotation"]) * item["scale"]
    return (points @ matrix.T + item["position"])[point_index], unit(normals @ np.linalg.inv(matrix))[normal_index]


def pixel_ray(camera: dict, x: int, y: int) -> np.ndarray:
    forward = unit(np.subtract(camera["look_at"], camera["position"]))
    right = unit(np.cross([0, 1, 0], forward))
    across, down = (np.array([x, y]) + 0.5 - SIDE / 2) / (SIDE / 2) * np.tan(np.radians(camera["fov"] / 2))
    return unit(forward + across * right - down * np.cross(forward, right))


def normal_at_hit(origin: list[float], ray: np.ndarray, points: np.ndarray, normals: np.ndarray) -> np.ndarray | None:
    systems = np.stack([points[:, 1] - points[:, 0], points[:, 2] - points[:, 0], 0 * points[:, 0] - ray], axis=-1)
    u, v, distance = np.linalg.solve(systems, (origin - points[:, 0])[..., None])[..., 0].T
    hits = np.flatnonzero((u >= 0) & (v >= 0) & (u + v <= 1))
    if hits.size == 0:
        return None
    hit = hits[distance[hits].argmin()]
    return unit([1 - u[hit] - v[hit], u[hit], v[hit]] @ normals[hit])


def trace_errors(path: Path) -> list[float]:
    scene = tomllib.loads(path.read_text())
    (light,), (item,), camera = scene["lights"], scene["objects"], scene["camera"]
    triangles = world_triangles(item, path.parent)
    to_light, light_color = rotation(light["rotation"]) @ [0, 0, -1], np.array(light["color"][:3]) * light["intensity"]
    errors = []
    for x, y in GRID:
        ray = pixel_ray(camera, x, y)
        if (normal := normal_at_hit(camera["position"], ray, *triangles)) is None:
            continue
        half = unit(to_light - ray)
        expected = {
            "halfDir": half,
            "diffuse": light_color * item["properties"]["_BaseColor"][:3] * max(0, normal @ to_light),
            "specular": light_color * max(0, normal @ half) ** item["properties"]["_Gloss"],
        }
        (draw,) = litlab("debug", path, "--pixel", f"{x},{y}")["draws"]
        traced = {step["name"]: step["value"] for step in draw["trace"]}
        errors.append(max(np.abs(traced[name] - value).max() for name, value in expected.items()))
    return errors


def sum_errors(path: Path) -> list[float]:
    """In levels for each draw, as the target rounds after every one."""
    with tempfile.TemporaryDirectory() as scratch:
        probes = litlab("render", path, "-o", Path(scratch, "a.png"), *(f"--probe={x},{y}" for x, y in GRID))["probes"]
    errors = []
    for probe in probes:
        history = litlab("debug", path, "--pixel", f"{probe['x']},{probe['y']}")
        assert history["color"] == probe["color"], (history["color"], probe)
        # A base pass replaces what lies behind it.
        drawn = [draw for draw in history["draws"] if draw["fate"] == "drawn"]
        bases = [draw["object"] for draw in drawn if draw["light_mode"] == "ForwardBase"]
        if outputs := [draw["output"][:3] for draw in drawn if draw["object"] == bases[-1]]:
            total = np.clip(outputs, 0, 1).sum(axis=0).clip(0, 1)
            errors.append(np.abs(total - probe["color"][:3]).max() * 255 / len(outputs))
    return errors


def main() -> None:
    folder = Path(sys.argv[2])
    for name, errors, limit in [
        ("halfDir, diffuse and specular", trace_errors(folder / "blinn-phong.toml"), TOLERANCE),
        ("the sum of the draws, in levels for each draw", sum_errors(folder / "forward-add.toml"), 0.501),
    ]:
        print(f"{name}: off by at most {max(errors):.5f} at {len(errors)} pixels")
        if len(errors) < 10 or not max(errors) <= limit:
            sys.exit(f"expected at most {limit}, at 10 pixels or more")


if __name__ == "__main__":
    main()
