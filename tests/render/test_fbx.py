"""FBX models: text files written here, and exporters' files from Debian's assimp-testmodels."""

import base64
from pathlib import Path

from support.models import UPRIGHT, ModelTest
from support.program import linux_only

SAMPLES = Path("/usr/share/assimp/models/FBX")
TEXT = """; FBX 7.4.0 project file
FBXHeaderExtension:  {{
 FBXVersion: 7400
}}
GlobalSettings:  {{
 Properties70:  {{
  {settings}
 }}
}}
Objects:  {{
 Geometry: 1, "Geometry::square", "Mesh" {{
  Vertices: *12 {{
   a: {vertices}
  }}
  PolygonVertexIndex: *4 {{
   a: 0,1,2,-4
  }}
  LayerElementUV: 0 {{
   MappingInformationType: "ByPolygonVertex"
   ReferenceInformationType: "Direct"
   UV: *8 {{
    a: 0,0,1,0,1,1,0,1
   }}
  }}
  LayerElementMaterial: 0 {{
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {{
    a: 0
   }}
  }}
  Layer: 0 {{
   LayerElement:  {{
    Type: "LayerElementUV"
    TypedIndex: 0
   }}
   LayerElement:  {{
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }}
  }}
 }}
 Model: 2, "Model::square", "Mesh" {{
 }}
 Material: 3, "Material::skin", "" {{
  ShadingModel: "phong"
 }}
 Texture: 4, "Texture::tile", "" {{
  Properties70:  {{
   P: "Translation", "Vector", "", "A",{offset},0,0
   P: "Scaling", "Vector", "", "A",1,{scale},1
  }}
  RelativeFilename: "{image}"
 }}
 Video: 5, "Video::tile", "Clip" {{
  RelativeFilename: "{image}"
  {content}
 }}
}}
Connections:  {{
 C: "OO",2,0
 C: "OO",1,2
 C: "OO",3,2
 C: "OP",4,3, "DiffuseColor"
 C: "OO",5,4
}}
"""
METRES = 'P: "UnitScaleFactor", "double", "Number", "",100'
Z_UP = "\n".join(f'P: "{key}", "int", "Integer", "",{value}' for key, value in (("UpAxis", 2), ("FrontAxis", 1), ("FrontAxisSign", -1)))


class Fbx(ModelTest):
    def fbx(self, name="model.fbx", image="corners.png", content="", settings=METRES,
            vertices="-1,-1,0,1,-1,0,1,1,0,-1,1,0", offset=0, scale=1):
        text = TEXT.format(image=image, content=content, settings=settings, vertices=vertices, offset=offset, scale=scale)
        return self.write_bytes(name, text.encode())

    def test_a_shininess_map_is_gloss_but_blender_s_is_roughness(self):
        text = (self.dir / self.fbx(image=self.flat_image(200, 200, 200))).read_text().replace("DiffuseColor", "ShininessExponent")
        for creator, expected in ("FBX SDK", 55), ("Blender (stable FBX IO)", 200):
            (self.dir / "model.fbx").write_text(text.replace(" FBXVersion", f' Creator: "{creator}"\n FBXVersion'))
            self.assert_close(self.frame("model.fbx", "--view", "roughness")[32, 32], expected, 1)

    def test_its_texture_is_upright_beside_it_or_inside_it(self):
        inside = 'Content: , "' + base64.b64encode((self.dir / "corners.png").read_bytes()).decode() + '"'
        for model in (self.fbx(), self.fbx("Modèle 1.FBX", "D:\\art\\Corners.png"), self.fbx("misnamed.obj"),
                      self.fbx("inside.fbx", "tile.png", inside)):
            with self.subTest(model=model):
                self.assert_close(self.show(model, "--filter", "nearest"), UPRIGHT)

    def test_a_texture_s_offset_and_scale(self):
        self.assert_close(self.show(self.fbx(offset=0.5, scale=-1), "--filter", "nearest"), UPRIGHT[::-1, ::-1])

    def test_z_up_and_centimetres_become_y_up_and_metres(self):
        model = self.fbx(settings=Z_UP, vertices="-100,0,-100,100,0,-100,100,0,100,-100,0,100")
        self.assert_close(self.show(model, "--filter", "nearest"), UPRIGHT)

    def test_exporters_files(self):
        self.assertEqual(self.info(SAMPLES / "box.fbx")["triangles"], 12)
        self.assertIn("1 animation", self.warnings(SAMPLES / "huesitos.fbx"))
        slots = [texture["slot"] for texture in self.info(SAMPLES / "maxPbrMaterial_metalRough.fbx", status=2)["textures"]]
        self.assertLessEqual({"texture", "normal_map", "metallic_map", "roughness_map"}, set(slots))

    def test_a_damaged_one_is_refused(self):
        cut = self.write_bytes("cut.fbx", (SAMPLES / "box.fbx").read_bytes()[:3000])
        self.refused(cut, "--output", "frame.png", saying=["cut.fbx", "FBX"])

    @linux_only("loader")
    def test_assimp_is_loaded_for_nothing_else(self):
        for model, is_loaded in (self.fbx(), True), (self.gltf(), False), (self.obj(), False):
            self.assertEqual("libassimp" in self.mipwalk("info", model, env={"LD_DEBUG": "files"}).stderr, is_loaded)
