#!/usr/bin/env python3
"""Renders a diffuse box under an area light with Gnomon and with Blender's Cycles, and compares each wall's mean.

It then does the same for a room that has its light through a window. Gnomon's has a tinted pane in it, and Cycles' is
open and multiplied by the pane's share.

usage: cycles.py GNOMON

It needs NumPy and Debian's blender, and fails if a channel of any wall differs by more than 2%, or 3% in the room.
"""

import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

SIDE = 96
SAMPLES = 1024
BOUNCES = 8
EYE = (0, -3.6, 1)
FOV = 42
LAMP = {"position": (0.2, 0, 1.8), "side": 0.6, "intensity": 2}

# Z is up, as in Blender. Each wall is a corner and two edges, and a colour.
WALLS = {
    "floor": ((-1, -1, 0), (2, 0, 0), (0, 2, 0), (0.7, 0.7, 0.7)),
    "ceiling": ((-1, -1, 2), (0, 2, 0), (2, 0, 0), (0.8, 0.8, 0.8)),
    "back": ((-1, 1, 0), (2, 0, 0), (0, 0, 2), (0.6, 0.6, 0.7)),
    "left": ((-1, -1, 0), (0, 2, 0), (0, 0, 2), (0.65, 0.1, 0.1)),
    "right": ((1, -1, 0), (0, 0, 2), (0, 2, 0), (0.1, 0.5, 0.15)),
    "board": ((-0.7, 0, 0), (0.7, -0.2, 0), (0, 0.5, 1), (0.7, 0.6, 0.3)),
}

# The same box, with a front wall behind the eye. Half of its ceiling is the window, and the lamp hangs far above that.
ROOM = {
    "floor": ((-1, -4, 0), (2, 0, 0), (0, 5, 0), (0.7, 0.7, 0.7)),
    "ceiling": ((-1, -4, 2), (0, 4, 0), (2, 0, 0), (0.8, 0.8, 0.8)),
    "back": WALLS["back"],
    "left": ((-1, -4, 0), (0, 5, 0), (0, 0, 2), (0.65, 0.1, 0.1)),
    "right": ((1, -4, 0), (0, 0, 2), (0, 5, 0), (0.1, 0.5, 0.15)),
    "front": ((-1, -4, 0), (2, 0, 0), (0, 0, 2), (0.6, 0.6, 0.6)),
}
PANE = ((-1, 0, 2), (0, 1, 0), (2, 0, 0), (0.9, 0.7, 0.5))
FAR_LAMP = {"position": (2, 2, 12), "side": 1, "intensity": 300}
SCENES = {"box": (WALLS, LAMP, None, 0.02), "room": (ROOM, FAR_LAMP, PANE, 0.03)}


def corners(start, across, along):
    return [
        tuple(map(float, np.add(start, np.dot(step, [across, along])))) for step in [(0, 0), (1, 0), (1, 1), (0, 1)]
    ]


def render_in_blender(folder, walls, lamp):
    import bpy

    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene

    def place(name, data):
        thing = bpy.data.objects.new(name, data)
        scene.collection.objects.link(thing)
        return thing

    for name, (*shape, color) in walls.items():
        material = bpy.data.materials.new(name)
        material.use_nodes = True
        tree = material.node_tree
        diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
        diffuse.inputs["Color"].default_value = (*color, 1)
        tree.links.new(diffuse.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(corners(*shape), [], [(0, 1, 2, 3)])
        mesh.materials.append(material)
        place(name, mesh)

    # A glowing mesh has its radiance as its strength, whereas the watts of Blender's lamps have changed their meaning.
    glow = bpy.data.materials.new("lamp")
    glow.use_nodes = True
    tree = glow.node_tree
    emission, clear, mix, geometry = (
        tree.nodes.new("ShaderNode" + kind) for kind in ["Emission", "BsdfTransparent", "AddShader", "NewGeometry"]
    )
    strength = tree.nodes.new("ShaderNodeMath")
    strength.operation = "MULTIPLY"
    strength.inputs[1].default_value = lamp["intensity"] / lamp["side"] ** 2
    tree.links.new(geometry.outputs["Backfacing"], strength.inputs[0])
    tree.links.new(strength.outputs[0], emission.inputs["Strength"])
    tree.links.new(emission.outputs[0], mix.inputs[0])
    tree.links.new(clear.outputs[0], mix.inputs[1])
    tree.links.new(mix.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    side = lamp["side"]
    mesh = bpy.data.meshes.new("lamp")
    start = np.subtract(lamp["position"], (side / 2, side / 2, 0))
    mesh.from_pydata(corners(start, (side, 0, 0), (0, side, 0)), [], [(0, 1, 2, 3)])
    mesh.materials.append(glow)
    place("lamp", mesh).visible_camera = False

    scene.camera = place("camera", bpy.data.cameras.new("camera"))
    scene.camera.location = EYE
    scene.camera.rotation_euler = (math.pi / 2, 0, 0)
    scene.camera.data.angle = math.radians(FOV)
    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.samples = SAMPLES
    cycles.max_bounces = cycles.diffuse_bounces = BOUNCES
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_indirect = 0
    cycles.pixel_filter_type = "BOX"
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(folder / "cycles.exr")
    bpy.ops.render.render(write_still=True)
    pixels = np.array(bpy.data.images.load(scene.render.filepath).pixels).reshape(SIDE, SIDE, 4)
    np.save(folder / "cycles.npy", pixels[::-1, :, :3])


def render_in_gnomon(program, folder, scene, *options):
    walls, lamp, pane, _ = SCENES[scene]
    model, materials = ["mtllib box.mtl"], []
    for name, (*shape, color) in (walls | ({"pane": pane} if pane else {})).items():
        model += [f"o {name}", f"usemtl {name}", *("v {} {} {}".format(*c) for c in corners(*shape)), "f -4 -3 -2 -1"]
        materials += [f"newmtl {name}", "Kd {} {} {}".format(*color)]
    (folder / "box.obj").write_text("\n".join(model))
    (folder / "box.mtl").write_text("\n".join(materials))
    glass = "material = [{ name = 'pane', transmission = 1, thin = true, roughness = 0 }]" if pane else ""
    (folder / "box.toml").write_text(f"model = [{{ file = 'box.obj' }}]\n{glass}")
    side = lamp["side"]
    light = f"kind='rectangle', position={list(lamp['position'])}, size=[{side}, {side}], intensity={lamp['intensity']}"
    view = f"--size {SIDE}x{SIDE} --eye {','.join(map(str, EYE))} --target 0,0,1 --up 0,0,1 --fov {FOV}"
    command = [program, "render", folder / "box.toml", "-o", folder / "gnomon.npy", *view.split(), *options]
    subprocess.run([*command, "--environment", "0,0,0", "--add-light", light], check=True)
    return np.load(folder / "gnomon.npy")


def compare(program, folder, scene):
    walls, _, pane, tolerance = SCENES[scene]
    subprocess.run(
        ["blender", "-b", "--python-exit-code", "1", "-P", __file__, "--", scene, folder],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    # Glass of index 1.5 reflects 4% at these angles.
    theirs = np.load(folder / "cycles.npy") * (0.96 * np.array(pane[3]) if pane else 1)
    ours = render_in_gnomon(program, folder, scene, *f"--mode path --samples {SAMPLES} --bounces {BOUNCES}".split())
    objects = render_in_gnomon(program, folder, scene, "--view", "object")
    worst = 0
    for index, name in enumerate(walls):
        if not (objects == index).any():
            continue
        ratios = ours[objects == index].mean(0) / theirs[objects == index].mean(0)
        print(f"{name:8} Gnomon / Cycles, in R, G and B: {ratios.round(4)}")
        worst = max(worst, abs(ratios - 1).max())
    print(f"The largest difference is {worst:.2%}.")
    return worst <= tolerance


if __name__ == "__main__":
    if "bpy" in sys.modules:
        render_in_blender(Path(sys.argv[-1]), *SCENES[sys.argv[-2]][:2])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(0 if all([compare(sys.argv[1], Path(scratch), scene) for scene in SCENES]) else 1)
