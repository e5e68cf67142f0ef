"""Saving a file updates the window, and a broken one leaves the picture as it was."""

import shutil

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
        self.open("m.obj", "--color", "#00ff00", "--camera-position", "0,0,4", "--camera-target", "0,0,0")
        self.wait_for_color(*MIDDLE, GREEN)
        write(0.5)
        self.wait_for_color(*MIDDLE, 32)
        self.quit()

    def test_material_file_of_a_model(self):
        (self.dir / "m.obj").write_text("mtllib m.mtl\nusemtl it\nv -1 -1 0\nv 1 -1 0\nv 0 2 0\nf 1 2 3\n")
        (self.dir / "m.mtl").write_text("newmtl it\nKd 1 0 0\n")
        self.open("m.obj")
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
