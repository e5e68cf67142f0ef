#include "support/unit.h"

#include "gpu/shader_log.h"

// The compiler's third line is line 40 of the user's file.
static void expect(const char *log, const char *expected) {
    static const ShaderLine lines[] = {{"surface.frag", 1},
                                       {"mine/lighting.glsl", 39},
                                       {"mine/lighting.glsl", 40},
                                       {"surface.frag", 3}};
    g_auto(ShaderText) shader = {.text = g_string_new(NULL),
                                 .lines = g_array_new(FALSE, FALSE, sizeof(ShaderLine))};
    g_array_append_vals(shader.lines, lines, G_N_ELEMENTS(lines));
    g_autofree char *told = shader_log_explain(log, &shader, "both");
    assert_string_equal(told, expected);
}

TEST(mesa) {
    expect("0:2(7): warning: `error' used uninitialized\n0:3(2): error: `x' undeclared\n0:4(1): "
           "error: more\n",
           "mine/lighting.glsl:40: `x' undeclared");
    expect("0:3(1): preprocessor error: #error stop\n", "mine/lighting.glsl:40: #error stop");
    expect("error: fragment shader input `x' has no matching output\n",
           "both: error: fragment shader input `x' has no matching output");
}

TEST(nvidia) {
    expect("0(2) : warning C7050: \"error\" might be used before being initialized\n0(3) : error "
           "C1503: undefined variable \"x\"\n",
           "mine/lighting.glsl:40: C1503: undefined variable \"x\"");
    expect("Fragment info\n-------------\n0(4) : error C5145: must write\n",
           "surface.frag:3: C5145: must write");
    expect("(0) : error C0000: syntax error, unexpected $end\n",
           "both: C0000: syntax error, unexpected $end");
}

TEST(amd) {
    expect("Fragment shader failed to compile with the following errors:\r\nERROR: 0:3: "
           "error(#143) Undeclared identifier: x\r\n"
           "ERROR: error(#273) 1 compilation errors.  No code generated\r\n",
           "mine/lighting.glsl:40: error(#143) Undeclared identifier: x");
    expect("Vertex link failed with these errors:\r\nERROR: error(#280) Not all shaders have valid "
           "object code\r\n",
           "both: ERROR: error(#280) Not all shaders have valid object code");
}

TEST(intel) {
    expect("WARNING: 0:2: 'error' : unused\nERROR: 0:3: 'x' : undeclared identifier \nERROR: 0:3: "
           "'' : compilation terminated \n",
           "mine/lighting.glsl:40: 'x' : undeclared identifier");
}

TEST(an_odd_log_is_still_told) {
    expect("0:99999999999999999999(1): error: \xe9nd\n", "surface.frag:3: \xe9nd");
    expect("\nout of registers\n", "both: out of registers");
    expect("", "both: no reason given");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mesa),
        cmocka_unit_test(nvidia),
        cmocka_unit_test(amd),
        cmocka_unit_test(intel),
        cmocka_unit_test(an_odd_log_is_still_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
