"""No command replaces a file that it read or that its scene names, and a failed one leaves nothing behind."""

import json
import os
import shutil
import struct
import subprocess

from support.program import MIPWALK, ROOT, linux_only
from support.terrain import TerrainTest, flat

SMALL = "--resolution", "32x32"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
FACES = [f"face{i}.png" for i in range(6)]


class OutputCase(TerrainTest):
    def images(self, *names):
        for name in names:
            (self.dir / name).parent.mkdir(exist_ok=True)
            self.write_image(name, flat(128, 128, 255))
        return names

    def assert_spared(self, command, names):
        """`command` lacks only its output. Each file is tried by its name, by a link and by a hard link."""
        self.mipwalk(*command, "free.png")
        for name in names:
            before = (self.dir / name).read_bytes()
            (self.dir / "soft.png").symlink_to(name)
            os.link(self.dir / name, self.dir / "hard.png")
            for output in ["soft.png", "hard.png"] + [name] * name.endswith(".png"):
                with self.subTest(name=name, output=output):
                    message = self.refused(*command, output, saying=[output, "replace", os.path.basename(name)])
                    self.assertNotIn("delete", message)
                    self.assertEqual((self.dir / output).read_bytes(), before)
                (self.dir / name).write_bytes(before)
            (self.dir / "soft.png").unlink()
            (self.dir / "hard.png").unlink()

    def write_obj(self):
        (self.dir / "m.obj").write_text("mtllib m.mtl\nusemtl it\n" + TRIANGLE)
        (self.dir / "m.mtl").write_text("newmtl it\nmap_Kd C:\\art\\kd.png\nmap_Ks ks.png\n"
                                        "newmtl unused\nmap_Kd spare.png\n")
        return ["m.obj", "m.mtl", *self.images("kd.png", "ks.png", "spare.png")]


class SparedTest(OutputCase):
    def test_all_that_a_scene_names(self):
        names = self.images("color.png", "art/normal.png", "height.png", "light.png", "layer.png", "unused.png",
                            *FACES)
        material = {"texture": "color.png", "normal_map": "Art\\NORMAL.png", "height_map": "height.png",
                    "light_map": "light.png", "layers": [{"texture": "layer.png"}]}
        scene = self.write_scene({"materials": {"it": material, "unused": {"texture": "unused.png"}},
                                  "environment": FACES, "objects": [{"shape": "quad", "material": "it"}]})
        overrides = "--texture", "none", "--environment", *self.images("sky.png")
        self.write_image("sky.png", flat(1, 2, 3).repeat(2, axis=1))
        self.assert_spared([scene, *overrides, *SMALL, "--output"], [scene, *names])

    def test_all_that_the_options_name(self):
        names = self.images("a.png", "brush.png", "one.png", "two.png", "normal.png", *FACES)
        (self.dir / "shaders").mkdir()
        (self.dir / "shaders/flat.frag").write_text((ROOT / "shaders/flat.frag").read_text() + '#include "own.glsl"\n')
        (self.dir / "shaders/own.glsl").write_text("// mine\n")
        command = ["a.png", "--brush", "brush.png", "--compare", "light_map=one.png,two.png", "--mesh", "m.obj",
                   "--normal-map", "normal.png", "--shader-dir", "shaders",
                   *(f"--environment={face}" for face in FACES), *SMALL, "--output"]
        self.assert_spared(command, [*names, *self.write_obj(), "shaders/flat.frag", "shaders/own.glsl"])

    def test_all_that_a_gltf_names(self):
        (self.dir / "m.bin").write_bytes(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0))
        (self.dir / "m.gltf").write_text(json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "m.bin", "byteLength": 36}],
            "materials": [{"emissiveTexture": {"index": 0}}], "textures": [{"source": 0}],
            "images": [{"uri": "glow.png"}, {"uri": "no%20us\u00e9.png"}]}))
        self.assert_spared(["m.gltf", *SMALL, "--output"],
                           ["m.gltf", "m.bin", *self.images("glow.png", "no us\u00e9.png")])

    @linux_only("layout of files")
    def test_the_files_of_the_demo_and_the_examples(self):
        shutil.copy(MIPWALK, self.dir / "mipwalk")
        shutil.copytree(os.path.join(os.path.dirname(MIPWALK), "share"), self.dir / "share")
        for arguments, scene in ([], "demo/stage.json"), (["--example", "terrain"], "scenes/terrain.json"):
            path = self.dir / "share/mipwalk" / scene
            image = path.parent / next(word for word in path.read_text().split('"') if word.endswith(".png"))
            before = image.read_bytes()
            result = subprocess.run([self.dir / "mipwalk", *arguments, *SMALL, "--output", image],
                                    capture_output=True, text=True, check=False)
            self.assertEqual((result.returncode, image.read_bytes() == before), (2, True))
            self.assertIn("replace", result.stderr)

    def test_bake(self):
        names = self.images("normal.png", "unused.png", *FACES)
        scene = {"materials": {"land": {"normal_map": "normal.png"}, "unused": {"texture": "unused.png"}},
                 "environment": FACES, "objects": [{"mesh": "m.obj"}]}
        self.write_terrain([(flat(1, 2, 3), 4)], [flat(255, 0, 0)], scene=scene, material="land")
        self.assert_spared(["bake", "--size", 8, "map.json"],
                           ["map.json", "layer0.png", "splat0.png", *names, *self.write_obj()])
        self.mipwalk("bake", "map.json", "rock.glb", "--size", 8)
        self.write_terrain([(flat(1, 2, 3), 4)], [flat(255, 0, 0)], scene={"objects": [{"mesh": "rock.glb"}]})
        self.refused("bake", "map.json", "rock.glb", "--size", 8, saying=["rock.glb", "replace"])

    def test_measure(self):
        self.assert_spared(["measure", "a.png", "--output"], self.images("a.png"))

    def test_an_option_that_is_no_path_protects_nothing(self):
        self.images("a.png", "out.png")
        os.link(self.dir / "out.png", self.dir / "nearest")
        self.mipwalk("a.png", "--filter", "nearest", *SMALL, "--output", "out.png")


class FrameInFolderTest(OutputCase):
    def setUp(self):
        super().setUp()
        self.images("d/a.png")

    def draw(self, *args, output="d/out.png"):
        return self.mipwalk(*args, *SMALL, "--output", output).stderr, self.read_image(output).tolist()

    def test_the_same_command_twice_gives_the_same_picture_and_no_complaint(self):
        first = self.draw("d")
        self.assertEqual(first[0], "")
        self.assertEqual(self.draw("d"), first)
        self.assertEqual(self.draw(self.dir / "d"), first)

    def test_other_frames_are_left_out_with_a_warning(self):
        picture = self.draw("d")[1]
        message, second = self.draw("d", output="d/second.png")
        self.assertEqual(second, picture)
        self.assertRegex(message, r"^mipwalk: warning: d/out.png: left out.*\n$")
        self.assertIn("d/out.png and 1 more", self.draw("d", output="third.png")[0])
        self.assertIn("in 3 files", self.mipwalk("check", "d", status=None).stdout)
        (self.dir / "d/a.png").unlink()
        self.refused("d", *SMALL, "--output", "third.png", saying=["no images", "frames"])

    def test_a_frame_that_is_named_is_shown_and_spared(self):
        picture = self.draw("d")[1]
        message, both = self.draw("d", "d/out.png", output="both.png")
        self.assertEqual((message, both == picture), ("", False))
        self.refused("d", "d/out.png", *SMALL, "--output", "d/out.png", saying=["replace"])
        self.refused("d", "--light-map", "d/out.png", *SMALL, "--output", "d/out.png", saying=["replace"])

    def test_an_unmarked_file_is_refused_even_if_it_is_broken(self):
        self.images("d/sub/b.png")
        (self.dir / "d/broken.png").write_text("not an image")
        for name in "d/a.png", "d/sub/b.png", "d/broken.png":
            before = (self.dir / name).read_bytes()
            message = self.mipwalk("d", *SMALL, "--output", name, status=2).stderr
            self.assertRegex(message, f"{name}: would replace .* delete it if it is a frame of an earlier release")
            self.assertEqual((self.dir / name).read_bytes(), before)


class FailureTest(OutputCase):
    def test_a_new_terrain_that_fails_leaves_no_files(self):
        self.images("grass.png")
        self.write_image("black.png", flat(0, 0, 0))
        (self.dir / "bad.png").write_text("not an image")
        before = self.files()
        output = *SMALL, "--output", "frame.png"
        for options in (["--brush", "typo.png"], ["--brush", "black.png", *output], ["--environment", "typo.png"],
                        ["--count", 2], ["--normal-map", "bad.png", *output], [*SMALL, "--output", "no/frame.png"],
                        [*SMALL, "--output", "map-splat0.png"]):
            with self.subTest(options=options):
                self.refused("--new-terrain", "map.json", "grass.png", *options)
                self.assertEqual(self.files().keys(), before.keys())
        self.mipwalk("--new-terrain", "map.json", "grass.png", "--brush", "grass.png", *output)
        self.assertTrue((self.dir / "map-splat0.png").exists())

    def test_a_frame_over_the_budget_is_refused_before_memory_is_taken(self):
        command = [MIPWALK, "--resolution", "8192x8192", "--max-memory", "16", "--output", "frame.png"]
        with subprocess.Popen(command, cwd=self.dir, stderr=subprocess.PIPE, text=True) as run:
            message = run.stderr.read()
            _, status, usage = os.wait4(run.pid, 0)
        self.assertEqual(os.waitstatus_to_exitcode(status), 2)
        self.assertRegex(message, "--resolution 8192x8192: .*--max-memory")
        self.assertLess(usage.ru_maxrss * 1024, 8192 * 8192 * 4)
        self.refused(*command[1:5], saying=["--max-memory"])
