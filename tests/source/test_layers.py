"""The rules of docs/architecture.md, checked on the source text."""

import graphlib
import re
import unittest
from collections import defaultdict

from support.program import ROOT

LAYERS = ("base os json image codec mip difference material model scene prepare check terrain gpu render platform "
          "stage ui jobs viewer cli").split()
SYSTEMS = "linux", "windows"
SRC = ROOT / "src"
# Path under src/ to the code without its comments.
CODE = {path.relative_to(SRC).as_posix(): re.sub(r"(^|\s)//.*", "", path.read_text())
        for path in sorted(SRC.rglob("*.[ch]"))}

# What C11 and GLib lack, and glibc declares even in the standard headers.
SYSTEM_CALLS = (r"\b(?:memmem|memrchr|mempcpy|strcasestr|strchrnul|strverscmp|strsep|strn?casecmp|strndup|strdup"
                r"|v?asprintf|getline|open_memstream|fmemopen|fopencookie|realpath|posix_memalign|aligned_alloc"
                r"|reallocarray|qsort_r|fseeko|ftello|fileno|fdopen|mkstemp|setenv|sincosf?|exp10f?|target_clones)\(")


def uses(pattern):
    """(layer, file, match) for each match outside comments."""
    for name, code in CODE.items():
        for match in re.findall(pattern, code):
            yield name.split("/")[0], name, match


def code_for(system):
    """As if its files lay beside the headers that they implement."""
    return {name.replace(f"/{system}/", "/"): code.replace(f"/{system}/", "/") for name, code in CODE.items()
            if not any(f"/{other}/" in name for other in SYSTEMS if other != system)}


def dependencies(code):
    """Each unit (a .c file with its header) to the units that it includes or that define what its header declares."""
    definers = {function: name[:-2] for name, text in code.items() if name.endswith(".c")
                for function in re.findall(r"^(?!static|typedef)\w[\w *]*?\b(\w+)\([^;{]*\{", text, re.M)}
    graph = defaultdict(set)
    for name, text in code.items():
        needs = set(re.findall(r'#\s*include "(.*)\.h"', text))
        if name.endswith(".h"):
            outside_bodies = re.sub(r"\{[^{}]*\}", "", text)
            needs |= {definers[word] for word in re.findall(r"\b(\w+)\s*[(,;]", outside_bodies) if word in definers}
        graph[name[:-2]] |= needs - {name[:-2]}
    return graph


def circle(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as found:
        return found.args[1]
    return None


class Layers(unittest.TestCase):
    def assert_only_in(self, layers, pattern):
        found = list(uses(pattern))
        self.assertTrue(found, "the pattern finds nothing, so it proves nothing")
        self.assertEqual([use for use in found if use[0] not in layers], [])

    def test_every_folder_is_a_layer(self):
        folders = [path.name for path in SRC.iterdir() if path.is_dir()]
        self.assertCountEqual(folders, LAYERS)

    def test_a_layer_includes_only_earlier_ones(self):
        allowed = {layer: ["shaders", *LAYERS[:index + 1]] for index, layer in enumerate(LAYERS)}
        includes = list(uses(r'#\s*include "([^/"]*)'))
        self.assertGreater(len(includes), 100)
        self.assertEqual([use for use in includes if use[2] not in allowed[use[0]]], [])

    def test_no_files_form_a_circle(self):
        self.assertTrue(circle(dependencies({"a.c": '#include "b.h"', "b.h": '#include "c.h"', "c.c": '#include "a.h"'})))
        self.assertTrue(circle(dependencies({"shared.h": "bool run(void);", "part.c": '#include "shared.h"\nbool run(void) {'})))
        for system in SYSTEMS:
            self.assertIsNone(circle(dependencies(code_for(system))))

    def test_a_type_in_a_header_has_one_meaning(self):
        places = defaultdict(list)
        for _, name, match in uses(r"(?m)^(?:typedef )?(?:struct|enum) (\w+) \{"):
            places[match].append(name)
        self.assertGreater(len(places), 100)
        self.assertEqual({type_name: names for type_name, names in places.items()
                          if len(names) > 1 and any(name.endswith(".h") for name in names)}, {})

    def test_only_os_and_platform_know_the_operating_system(self):
        self.assert_only_in({"os", "platform"}, SYSTEM_CALLS)
        self.assert_only_in({"os", "platform"}, r'"/(?:proc|sys|dev)/')
        system = [use for use in uses(r"#\s*include <(sys/\w+|unistd|fcntl|dirent|signal|sched|pthread|dlfcn|poll)\.h>")]
        self.assertTrue(system)
        self.assertEqual([use for use in system if use[0] not in {"os", "platform"}], [])

    def test_only_the_folder_of_a_system_is_written_for_it(self):
        own = r"<(?:sys/\w+|unistd|dirent|signal|dlfcn|poll|windows|io|EGL/egl)\.h>|/windows/win32\.h|\b_WIN32\b|\bG_OS_"
        self.assertEqual({name.split("/")[1] for _, name, _ in uses(own)}, set(SYSTEMS))

    def test_only_os_reaches_files_by_their_paths(self):
        """On Windows these would stop at 260 characters, or give backslashes."""
        direct = (r"\b(?:g_)?(?:fopen|remove|rename|file_test|dir_open|mkdir_with_parents|canonicalize_filename"
                  r"|build_filename|get_current_dir|get_home_dir)\(|G_DIR_SEPARATOR")
        self.assert_only_in({"os", "platform"}, direct)

    def test_only_the_choice_of_a_culler_reaches_into_the_software_path(self):
        outside = {name for _, name, _ in uses(r'#\s*include "render/software/') if "/software/" not in name}
        self.assertEqual(outside, {"render/world.c"})

    def test_tools_do_not_see_into_the_viewer(self):
        self.assertEqual([name for _, name, _ in uses(r"\bviewer->|\bViewer\b") if name.count("/") > 1
                          or not name.startswith("viewer/")], [])
        self.assertTrue(any(name.startswith("viewer/paint/") for name in CODE))

    def test_only_gpu_and_platform_see_opengl(self):
        self.assert_only_in({"gpu", "platform"}, r"<glad/|\bgl[A-Z]\w+\(|\bGL(?:uint|int|enum)\b")

    def test_only_platform_sees_the_window_system(self):
        self.assert_only_in({"platform"}, r"\b(?:glfw|egl)[A-Z]\w+\(")

    def test_only_cli_prints_or_exits(self):
        found = uses(r"\b(?:printf|puts|perror|g_print|g_printerr|exit|abort)\(|\bstd(?:out|err)\b")
        # That one file sets the streams up, and stands in for SIGPIPE.
        self.assertEqual({layer for layer, name, _ in found if name != "os/windows/process.c"}, {"cli"})

    def test_no_call_takes_a_form_that_some_driver_gets_wrong(self):
        unsafe = (r"\bgl(?:ClearNamedFramebuffer\w+|NamedBufferSubData|CopyNamedBufferSubData|TextureView"
                  r"|BindImageTextures)\(|\bGL_TEXTURE_CUBE_MAP\b|\bGL_DYNAMIC_STORAGE_BIT\b")
        self.assertRegex("glClearNamedFramebufferfv(name)", unsafe)
        self.assertEqual(list(uses(unsafe)), [])
        shaders = re.sub("//.*", "", "".join(path.read_text() for path in (ROOT / "shaders").iterdir()))
        self.assertEqual((shaders.count("gl_FrontFacing"), shaders.count("gl_DrawID")), (1, 0))

    def test_objects_are_edited_by_name_and_never_through_a_binding(self):
        bind_to_edit = (r"\bgl(?:Gen[A-Z]\w+|Tex(?:Sub)?Image\w+|TexStorage\w+|TexParameter\w+"
                        r"|Buffer(?:Sub)?Data|NamedBufferData|VertexAttribI?Pointer|ActiveTexture"
                        r"|BindTexture|Uniform\d\w+)\(")
        self.assertRegex("glGenTextures(1, &name)", bind_to_edit)
        self.assertEqual(list(uses(bind_to_edit)), [])
