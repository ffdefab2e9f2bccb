#!/usr/bin/env python3
"""Print a scene of 1,296 small spheres on a slope, under three lights. opengl_peer.c draws the same."""

import json
from pathlib import Path

SHADER = Path(__file__).resolve().with_name("blinn-phong.shader")
ROWS, COLUMNS, SPACING = 27, 48, 0.165

SETTING = """\
size = [1920, 1080]
ambient.color = [0.1, 0.1, 0.12]

[camera]
position = [0, 3, -3]
look_at = [0, 0, 0]
far = 100
background = [0, 0, 0.25]

[[lights]]
name = "Sun"
position = [0.48, 0.8, -0.36]
look_at = [0, 0, 0]
color = [0.6, 0.6, 0.55]

[[lights]]
name = "Red lamp"
type = "point"
render_mode = "important"
position = [-2, 1, -1]
color = [0.8, 0.1, 0.1]

[[lights]]
name = "Green spot"
type = "spot"
render_mode = "important"
position = [2, 2.5, -1]
rotation = [90, 0, 0]
spot_angle = 90
color = [0.1, 0.8, 0.1]
"""


def bead(row: int, column: int) -> str:
    across, back = (column - (COLUMNS - 1) / 2) * SPACING, row * SPACING
    position = [round(place, 4) for place in (across, 0.35 * back - 0.6, back - 1.4)]
    return f"[[objects]]\nposition = {position}\nscale = 0.14\nshader = {json.dumps(str(SHADER), ensure_ascii=False)}\n"


if __name__ == "__main__":
    print(SETTING, *(bead(row, column) for row in range(ROWS) for column in range(COLUMNS)), sep="\n", end="")
