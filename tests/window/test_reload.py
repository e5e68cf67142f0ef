"""Saving a file updates the window, and a broken one leaves the picture as it was."""

import json
import os
import shutil
import struct

from support.models import OBJ
from support.program import ROOT
from support.window import WindowTest

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
MIDDLE = (240, 180)


def scene(material, distance=2):
    return {"camera": {"position": [0, 0, distance], "target": [0, 0, 0]},
            "materials": {"it": material}, "objects": [{"shape": "quad", "material": "it"}]}


class ReloadTest(WindowTest):
    def test_image_saved_in_place_by_rename_and_after_deleting(self):
        self.open(self.plain("a.png", RED), "--shape", "quad")
        self.plain("a.png", GREEN)
        self.wait_for_color(*MIDDLE, GREEN)
        (self.dir / self.plain("new.png", BLUE)).rename(self.dir / "a.png")
        self.wait_for_color(*MIDDLE, BLUE)
        (self.dir / "a.png").unlink()
        self.wait_for(self.shows_error)
        self.plain("a.png", RED)
        self.wait_for_color(*MIDDLE, RED)
        self.quit()

    def test_half_written_image_keeps_the_old_one(self):
        self.open(self.plain("a.png", GREEN), self.plain("b.png", GREEN), "--shape", "quad")
        before = self.screenshot()
        whole = (self.dir / self.plain("whole.png", BLUE)).read_bytes()
        (self.dir / "a.png").write_bytes(whole[:45])
        self.wait_for(self.shows_error)
        self.assertIn("a.png", self.errors())
        self.assert_close(self.screenshot(), before)
        (self.dir / "a.png").write_bytes(whole)
        self.wait_for_color(130, 180, BLUE)
        self.assertFalse(self.shows_error())
        self.quit()

    def test_a_model_shows_without_its_lost_texture_until_that_appears(self):
        (self.dir / "m.mtl").write_text("newmtl m\nmap_Kd skin.png\n")
        (self.dir / "m.obj").write_text("mtllib m.mtl\n" + OBJ)
        self.open("m.obj", "--shading", "simple")
        self.wait_for_color(*MIDDLE, [255, 255, 255])
        self.wait_for(self.shows_error)
        self.plain("skin.png", GREEN)
        self.wait_for_color(*MIDDLE, GREEN)
        self.wait_for(lambda: not self.shows_error())
        (self.dir / "m.mtl").write_text("newmtl m\nKd 0 0 1\n")
        self.wait_for_color(*MIDDLE, BLUE)
        self.quit(status=2)

    def test_target_of_a_link_in_another_folder(self):
        (self.dir / "real").mkdir()
        (self.dir / "link.png").symlink_to(self.plain("real/a.png", RED))
        self.open("link.png", "--shape", "quad")
        self.plain("real/a.png", GREEN)
        self.wait_for_color(*MIDDLE, GREEN)
        self.quit()

    def test_new_image_in_a_folder(self):
        (self.dir / "folder").mkdir()
        self.plain("folder/a.png", RED)
        self.open("folder")
        self.plain("folder/b.png", GREEN)
        self.wait_for(lambda: "2 images" in self.title())
        self.quit()

    def test_reloaded_scene_equals_a_fresh_one(self):
        self.open(scene({"color": "#00ff00"}))
        (self.dir / "scene.json").write_text('{"version": 1, "objects": [')
        self.wait_for(self.shows_error)
        self.assert_close(self.screen()[180, 240], GREEN)
        self.write_scene(scene({"texture": "later.png"}, distance=3))
        self.wait_for(lambda: "later.png" in self.errors())
        self.plain("later.png", BLUE)
        self.wait_for_color(*MIDDLE, BLUE)
        reloaded = self.screenshot()
        self.quit()
        self.assert_close(reloaded, self.frame("scene.json", size=(480, 360)))

    def test_users_camera_survives_a_reload(self):
        self.open(scene({"color": "#00ff00"}))
        self.click(*MIDDLE, button=5)
        self.screenshot()
        self.write_scene(scene({"color": "#0000ff"}))
        self.wait_for_color(235, 175, BLUE)
        self.assertGreater(self.quit()["camera"]["position"][2], 2.1)

    def test_image_that_turns_bad_can_be_stepped_past(self):
        self.open(*(self.plain(f"{i}.png", RED) for i in (1, 2, 3)), "--view", "tiled")
        self.key("Right", "Right")
        self.wait_for(lambda: "3.png" in self.title())
        (self.dir / "1.png").write_text("not an image")
        self.key("Right")
        self.wait_for(self.shows_error)
        self.assertIn("2.png", self.title())
        self.quit(status=2)

    def test_model(self):
        def write(left):
            corners = "".join(f"v {x} {y} 0\n" for x, y in ((left, -1), (1, -1), (1, 1), (left, 1)))
            (self.dir / "m.obj").write_text(corners + "f 1 2 3 4\n")

        write(-1)
        self.open("m.obj", "--shading", "simple", "--color", "#00ff00", "--camera-position", "0,0,4", "--camera-target", "0,0,0")
        self.wait_for_color(*MIDDLE, GREEN)
        write(0.5)
        self.wait_for_color(*MIDDLE, 32)
        self.quit()

    def test_material_file_of_a_model(self):
        (self.dir / "m.obj").write_text("mtllib m.mtl\nusemtl it\nv -1 -1 0\nv 1 -1 0\nv 0 2 0\nf 1 2 3\n")
        (self.dir / "m.mtl").write_text("newmtl it\nKd 1 0 0\n")
        self.open("m.obj", "--shading", "simple")
        self.wait_for_color(*MIDDLE, RED)
        (self.dir / "m.mtl").write_text("newmtl it\nKd 0 0 1\n")
        self.wait_for_color(*MIDDLE, BLUE)
        self.quit()

    def test_shader(self):
        (self.dir / "shaders").mkdir()
        shader = self.dir / "shaders" / "flat.frag"
        shutil.copy(ROOT / "shaders" / "flat.frag", shader)
        self.open(self.plain("a.png", GREEN), "--view", "tiled", "--shader-dir", "shaders")
        self.wait_for_color(*MIDDLE, GREEN)
        shader.write_text("#version 450 core\nnonsense\n")
        self.wait_for(self.shows_error)
        self.assertIn("flat.frag", self.errors())
        self.assert_close(self.screen()[180, 240], GREEN)
        shader.write_text("#version 450 core\nout vec4 c;\nvoid main() { c = vec4(0, 0, 1, 1); }\n")
        self.wait_for_color(*MIDDLE, BLUE)
        self.assertFalse(self.shows_error())
        self.quit()


class FollowTest(WindowTest):
    """Every path that a load read or looked for."""

    def open(self, *args, **options):
        super().open(*args, **options)
        self.screenshot()  # a change before the first frame would be part of the first load

    def folder(self, name, color):
        (self.dir / name).mkdir(parents=True)
        self.plain(f"{name}/a.png", color)

    def rename(self, old, new):
        (self.dir / old).replace(self.dir / new)

    def wait_for_error(self, name):
        self.wait_for(lambda: self.shows_error() and name in self.errors(), f"an error about {name}")

    def write_obj(self):
        (self.dir / "m.obj").write_text("mtllib m.mtl\nusemtl it\nv -1 -1 0\nv 1 -1 0\nv 0 2 0\nf 1 2 3\n")

    def test_folder_that_is_replaced(self):
        self.folder("out/art", RED)
        self.open("out/art/a.png", "--shape", "quad")
        for replaced, new, color in ("out/art", "new", GREEN), ("out", "new/art", BLUE):
            self.folder(new, color)
            self.rename(replaced, f"old{color}")
            self.rename("new", replaced)
            self.wait_for_color(*MIDDLE, color)
        self.plain("out/art/a.png", RED)
        self.wait_for_color(*MIDDLE, RED)
        self.quit()

    def test_link_that_is_replaced(self):
        self.folder("one", RED)
        self.folder("two", GREEN)
        (self.dir / "current").symlink_to("one")
        self.open("current/a.png", "--shape", "quad")
        (self.dir / "next").symlink_to("two")
        self.rename("next", "current")
        self.wait_for_color(*MIDDLE, GREEN)
        self.plain("two/a.png", BLUE)
        self.wait_for_color(*MIDDLE, BLUE)
        self.quit()

    def test_shown_folder_that_goes_and_comes_back(self):
        self.folder("d", RED)
        self.open("d", "--shape", "quad")
        self.rename("d", "away")
        self.wait_for_error("d: ")
        self.plain("away/a.png", GREEN)
        self.rename("away", "d")
        self.wait_for_color(*MIDDLE, GREEN)
        self.quit()

    def test_changes_in_subfolders(self):
        self.folder("d", RED)
        (self.dir / "d/empty/deeper").mkdir(parents=True)
        self.open("d")
        self.plain("d/empty/deeper/b.png", GREEN)
        self.wait_for(lambda: "2 images" in self.title())
        self.folder("d/empty/new", BLUE)
        self.wait_for(lambda: "3 images" in self.title())
        self.quit()

    def test_change_that_sends_no_event(self):
        self.folder("d", RED)
        os.link(self.dir / "d/a.png", self.dir / "other name.png")
        self.open("d/a.png", "--shape", "quad")
        for color in GREEN, BLUE:
            self.plain("other name.png", color)
            self.wait_for_color(*MIDDLE, color)
        self.quit()

    def test_mesh_that_appears_late(self):
        self.open(scene({"color": "#ff0000"}))
        self.write_scene({**scene({"color": "#00ff00"}), "objects": [{"mesh": "m.obj", "material": "it"}]})
        self.wait_for_error("m.obj")
        self.write_obj()
        self.wait_for_color(*MIDDLE, GREEN)
        self.quit()

    def test_material_file_that_appears_late_goes_and_comes_back_in_another_case(self):
        self.write_obj()
        self.open("m.obj", "--shading", "simple")
        (self.dir / "m.mtl").write_text("newmtl it\nKd 1 0 0\n")
        self.wait_for_color(*MIDDLE, RED)
        (self.dir / "m.mtl").unlink()
        self.wait_for(lambda: self.screen()[180, 240, 1] > 100, "the material went")
        (self.dir / "M.MTL").write_text("newmtl it\nKd 0 0 1\n")
        self.wait_for_color(*MIDDLE, BLUE)
        self.quit()

    def test_buffer_that_appears_late(self):
        def write_buffer(name, left):
            (self.dir / name).write_bytes(struct.pack("<9f", left, -1, 0, 1, -1, 0, 1, 3, 0))

        def write_model(buffer):
            (self.dir / "m.gltf").write_text(json.dumps({
                "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": buffer, "byteLength": 36}]}))

        write_buffer("first.bin", 0.5)
        write_model("first.bin")
        self.open("m.gltf", "--shading", "simple", "--color", "#00ff00", "--camera-position", "0,0,4", "--camera-target", "0,0,0")
        write_model("second.bin")
        self.wait_for_error("second.bin")
        write_buffer("second.bin", -2)
        self.wait_for_color(*MIDDLE, GREEN)
        self.quit()

    def test_texture_in_another_letter_case(self):
        self.folder("art", RED)
        self.open(scene({"texture": "art/a.png"}))
        (self.dir / "art/a.png").unlink()
        self.wait_for_error("a.png")
        self.plain("art/A.PNG", GREEN)
        self.wait_for_color(*MIDDLE, GREEN)
        self.plain("art/a.png", BLUE)
        self.wait_for_color(*MIDDLE, BLUE)
        self.quit()

    def test_shader_folder_that_is_replaced(self):
        (self.dir / "shaders").mkdir()
        self.open(self.plain("a.png", GREEN), "--view", "tiled", "--shader-dir", "shaders")
        self.wait_for_color(*MIDDLE, GREEN)
        (self.dir / "shaders").rmdir()
        self.wait_for_error("shaders")
        (self.dir / "new/parts").mkdir(parents=True)
        (self.dir / "new/flat.frag").write_text(
            '#version 450 core\n#include "parts/c.glsl"\nout vec4 c;\nvoid main() { c = C; }\n')
        (self.dir / "new/parts/c.glsl").write_text("#define C vec4(0, 0, 1, 1)\n")
        self.rename("new", "shaders")
        self.wait_for_color(*MIDDLE, BLUE)
        (self.dir / "shaders/parts/c.glsl").write_text("#define C vec4(1, 0, 0, 1)\n")
        self.wait_for_color(*MIDDLE, RED)
        self.quit()
