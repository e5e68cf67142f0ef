"""OBJ and MTL files, as exporters and people write them."""

import numpy as np

from support.drawing import BACKGROUND, BLUE, CORNERS, RED, WHITE, enlarge, unit
from support.models import CORNER_LINES, OBJ, UPRIGHT, ModelTest
from support.program import to_srgb


class Basics(ModelTest):
    def test_the_texture_is_upright_and_uv_origin_turns_it_over(self):
        self.assert_close(self.show(self.obj(), "--filter", "nearest"), enlarge(CORNERS, 8))
        flipped = self.show(self.obj(), "--filter", "nearest", "--uv-origin", "top-left")
        self.assert_close(flipped, enlarge(CORNERS[::-1], 8))

    def test_its_colour_is_srgb(self):
        self.assert_close(self.show(self.obj("Kd 1 0.4 0")), (255, 102, 0))

    def test_norm_is_a_normal_map_and_bump_is_not_guessed_at(self):
        image = self.flat_image(179, 191, 225)
        self.assert_close(self.show(self.obj(f"norm {image}"), "--view", "normals"), (179, 191, 225), 1)
        warning = self.mipwalk(self.obj(f"map_Bump -bm 1.0 {image}"), "--output", "frame.png").stderr
        self.assertRegex(warning, f"{image}.*--normal-map or --height-map")

    def test_files_as_exporters_and_windows_write_them(self):
        (self.dir / "Maps").mkdir()
        self.write_image("Maps/Façade one.PNG", CORNERS)
        for path in "Maps/Façade one.PNG", "maps\\façade one.png", "C:\\Users\\art\\corners.png":
            with self.subTest(path=path):
                model = self.obj(f"Kd 0.8 0.8 0.8\nmap_Kd {path}", "Modèle 1.OBJ")
                for file in self.dir / model, self.dir / "model.mtl":
                    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
                self.assert_close(self.show(model, "--filter", "nearest"), enlarge(CORNERS, 8))

    def test_a_missing_material_file_is_a_warning(self):
        model = self.obj()
        (self.dir / "model.mtl").unlink()
        self.assertIn("model.mtl", self.mipwalk(model, "--output", "frame.png").stderr)


class Spelling(ModelTest):
    def assert_upright(self, model):
        self.assert_close(self.show(model, "--filter", "nearest"), UPRIGHT)
        self.assertEqual(self.warnings(model), "")

    def test_numbers(self):
        for one in "1.", "+1", "1,0", ".1e1", "10E-1", "0.1+e1", "1.0f", "1.0,", "0.1D+01", "1." + "0" * 40, "1" + "0" * 30 + "e-30":
            with self.subTest(one=one):
                self.assert_upright(self.obj(text=OBJ.replace("v 1 1 0", f"v {one} {one} -0")))

    def test_lines(self):
        for name, text in {
                "indented": OBJ.replace("\n", " \n\t ").replace("v ", "V\t"), "no last line end": OBJ.strip(),
                "old Mac": OBJ.replace("\n", "\r"), "continued": OBJ.replace(" 3/3", " \\\r\n 3/3"),
                "comments": "# C:\\art\\\n" + OBJ.replace("0\n", "0 # note\n"), "padded": OBJ + "\x1a",
                "weights": OBJ.replace("v 1 1 0", "v 1 1 0 1").replace("vt 1 1", "vt 1 1 0"),
                "backwards": CORNER_LINES + "usemtl m\nf -4/-4 -3/-3 -2/-2 -1/-1\n" + CORNER_LINES,
                "forwards": "usemtl m\nf 1/1/ 2/2/ 3/3/ 4/4/\n" + CORNER_LINES,
                "normals that are not there": CORNER_LINES + "usemtl M\nf 1/1/1 2/2/2 3/3/3 4/4/4\n",
                "no usemtl": OBJ.replace("usemtl m", "g")}.items():
            with self.subTest(name):
                self.assert_upright(self.obj(text=text))

    def test_material_files(self):
        self.write_image("my tile #2.png", CORNERS)
        for mtl in ('map_Kd "my tile #2.png"', "map_Kd my tile #2.png  ", "MAP_KD corners.png # note",
                    "map_Kd -s 1 1 corners.png", "map_Kd -s 1 -o 0 -mm 0 1 -blendu on corners.png",
                    "map_Kd corners.png -clamp on", "d 1.0\nTr 1.0\nmap_Kd corners.png\nmap_Ks\nmap_d corners.png"):
            with self.subTest(mtl=mtl):
                self.assert_upright(self.obj(mtl))
        self.write_bytes("model.mtl", b" newmtl m\n map_Kd corners.png")
        self.assert_upright("model.obj")

    def test_libraries_in_quotes_with_spaces_several_in_a_folder_or_renamed(self):
        (self.dir / "maps").mkdir()
        self.write_image("maps/own.png", CORNERS)
        self.write_bytes("maps/a.mtl", b"newmtl m\nmap_Kd own.png\n")
        self.write_bytes("my scan.mtl", b"newmtl m\nmap_Kd corners.png\n")
        self.write_bytes("other.mtl", b"newmtl Material #25\nKd 1 0 0\n")
        for line in '"my scan.mtl"', "my scan.mtl", "other.mtl my scan.mtl", "maps\\a.mtl", "its old name.mtl":
            with self.subTest(line=line):
                self.assert_upright(self.write_bytes("my scan.obj", f"mtllib {line}\n{OBJ}".encode()))
        named = self.write_bytes("named.obj", ("mtllib other.mtl\n" + OBJ.replace("usemtl m", "usemtl Material #25")).encode())
        self.assert_close(self.show(named), RED)

    def test_what_is_dropped_gets_a_warning(self):
        model = self.obj(text=OBJ + "curv 0 1 1 2\nusemtl gone\nf 1 2 3\nf 1 2\n")
        self.write_bytes("model.mtl", b"map_Kd corners.png\nnewmtl m\ndisp corners.png\nPs 0\nPc 1\n")
        warning = self.warnings(model)
        self.assertEqual(warning.count("\n"), 1)
        for dropped in "curves", '"gone"', "too few corners", 'before the first "newmtl"', "disp", '"Pc"':
            self.assertIn(dropped, warning)
        self.assertNotIn("Ps", warning)

    def test_blocks_of_a_large_file_join_up(self):
        count = 4000
        strips = "".join(f"v {x0} -1 0\r\nv {x1} -1 0\r\nv {x1} 1 0\r\nv {x0} 1 0\r\nusemtl {'ab'[int(x0 >= 0)]}\r\nf -4 -3 \\\r\n{-2:900} -1\r\n"
                         for x0, x1 in zip(np.linspace(-1, 1, count + 1).round(9), np.linspace(-1, 1, count + 1).round(9)[1:]))
        model = self.obj("newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1", text=strips)
        self.assertGreater(len(strips), 2 << 20)
        self.assert_close(self.show(model), np.repeat([RED, BLUE], 8, 0))
        self.assertEqual(self.info(model)["triangles"], 2 * count)
        self.refused(self.obj(text=strips + "v 1 x 1\n"), "--output", "frame.png", saying=[f"line {7 * count + 2}:", '"x"'])


class Materials(ModelTest):
    def test_scale_offset_and_clamp(self):
        for options, expected in (("-s 2", enlarge(np.tile(CORNERS, (1, 2, 1)), 4).repeat(2, 0)),
                                  ("-o 0 0.5", UPRIGHT[::-1]), ("-clamp on -o 0.5", UPRIGHT[:, [15] * 16])):
            with self.subTest(options=options):
                self.assert_close(self.show(self.obj(f"map_Kd {options} corners.png"), "--filter", "nearest"), expected)

    def test_d_wins_over_tr_and_a_lone_tr_of_one_is_opaque(self):
        for mtl, alpha in ("d 0.4", 0.4), ("Tr 0.6", 0.4), ("Tr 1\nd 0.4", 0.4), ("d 0.4\nTr 0", 0.4), ("Tr 1", 1):
            with self.subTest(mtl=mtl):
                self.assert_close(self.show(self.obj(f"Kd 1\n{mtl}"), background="#000000"), to_srgb(alpha), 1)
        self.assertIn("Tr 1", self.warnings("model.obj"))

    def test_map_d_is_a_grey_an_alpha_or_the_channel_that_it_names(self):
        for mtl in (f"map_d {self.flat_image(102, 102, 102)}", f"map_d {self.flat_image(0, 0, 0, 102)}",
                    f"map_d -imfchan b {self.flat_image(0, 0, 102)}"):
            with self.subTest(mtl=mtl):
                self.assert_close(self.show(self.obj(f"Kd 1 1 1\n{mtl}"), background="#000000"), to_srgb(0.4), 1)
        same = self.flat_image(255, 255, 255, 102)
        self.assert_close(self.show(self.obj(f"map_Kd {same}\nmap_d {same}"), background="#000000"), to_srgb(0.4), 1)

    def test_the_pbr_maps_reach_their_slots(self):
        keys = {"norm": "normal_map", "map_Pm": "metallic_map", "map_Pr": "roughness_map", "map_Ke": "emissive_map"}
        model = self.obj("".join(f"{key} {self.flat_image(i, 0, 0)}\n" for i, key in enumerate(keys)) + "Pr 0.3\nPm 1")
        self.assertEqual([(texture["slot"], texture["file"][-9]) for texture in self.info(model)["textures"]],
                         [(slot, str(i)) for i, slot in enumerate(keys.values())])

    def test_vertex_colours_are_srgb_from_0_to_1_or_255(self):
        for color in "1 0.4 0", "255 102 0":
            text = "".join(f"v {corner} 0 {color}\n" for corner in ("-1 -1", "1 -1", "1 1", "-1 1")) + "f 1 2 3 4\n"
            self.assert_close(self.show(self.write_bytes("scan.obj", text.encode())), (255, 102, 0), 1)


class Faces(ModelTest):
    def test_polygons_that_are_not_convex_cover_their_own_area_from_any_first_corner(self):
        comb = [(0, 0), (16, 0), (16, 16), (12, 16), (12, 4), (10, 4), (10, 12), (6, 12), (6, 4), (4, 4), (4, 16), (0, 16)]
        bridged = [(0, 0), (16, 0), (16, 16), (0, 16), (0, 0), (4, 4), (4, 12), (12, 12), (12, 4), (4, 4)]
        dart = [(0, 0), (8.3, 8.1), (16, 0), (8.3, 15.2)]
        x, y = np.meshgrid(np.arange(16) + 0.5, 15.5 - np.arange(16) + 1e-6)
        for ring in comb, bridged, dart:
            inside = np.zeros((16, 16), bool)
            for (x0, y0), (x1, y1) in zip(ring, ring[1:] + ring[:1]):
                inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / ((y1 - y0) or 1))
            for first in 0, 1, 2, 3:
                with self.subTest(ring=ring, first=first):
                    text = "".join(f"v {u / 8 - 1} {v / 8 - 1} 0\n" for u, v in ring[first:] + ring[:first])
                    model = self.obj("Kd 1 1 1\nd 0.5", text=text + "f " + " ".join(map(str, range(1, len(ring) + 1))))
                    frame = self.show(model, "--cull", "none", background="#000000")
                    self.assert_close(frame[..., 0], inside * to_srgb(0.5), 1)

    def test_a_smoothing_group_gives_normals_across_seams_and_materials(self):
        roof = "v -1 -1 -1\nv 0 -1 0\nv 0 1 0\nv -1 1 -1\nv 1 -1 -1\nv 1 1 -1\nvt 0 0\nvt 1 1\n"
        for left, right, slope in ("1", "1", 0), ("1", "2", 1), ("off", "off", 1):
            model = self.obj(text=f"{roof}s {left}\nf 1/1 2/1 3/1 4/1\nusemtl m\ns {right}\nf 2/2 5/2 6/2 3/2\n")
            frame = self.show(model, "--view", "normals", size=(256, 256))
            self.assert_close(frame[128, 127:129], 127.5 + 127.5 * unit([(-slope, 0, 1), (slope, 0, 1)]), 2)

    def test_lines_points_and_a_cloud_of_bare_vertices(self):
        corners = "v -0.4375 0.4375 0 1 1 1\nv 0.4375 0.4375 0 1 1 1\nv 0.4375 -0.4375 0 1 1 1\n"
        for elements, pixels in ("l 1 2 3", [(4, 8), (8, 11)]), ("p 1 3", [(4, 4), (11, 11)]), ("", [(4, 4), (4, 11)]):
            frame = self.show(self.write_bytes("wire.obj", (corners + elements).encode()))
            self.assert_close(frame[tuple(zip(*pixels))], WHITE)
            self.assert_close(frame[5:11, 5:11], BACKGROUND)

    def test_objects_are_materials_in_the_order_of_their_file(self):
        faces = "f 1 2 3\nusemtl gone\nf 1 2 3\nusemtl b\nf 1 2 3\no next\nusemtl m\nf 1 2 3\nusemtl b\nf 1 3 4\n"
        found = self.info(self.obj("newmtl unused\nnewmtl b", text=CORNER_LINES + faces))
        self.assertEqual([(part["name"], part["triangles"]) for part in found["materials"]],
                         [("m", 1), ("b", 2), ("DefaultMaterial", 1), ("gone", 1)])
        self.assertEqual(found["meshes"], 2)
