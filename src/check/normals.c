#include "check/normals.h"

#include "os/shell.h"

bool find_normal_length(const Specimen *specimen, Finding *finding) {
    const NormalSurvey *normals = &specimen->normals;
    if (!normals->is_normal_map ||
        (normals->off_unit <= NORMALS_MOST_OFF_UNIT && !normals->is_curved)) {
        return false;
    }
    finding->message = g_strdup_printf(
        "%.0f%% of the normals are more than %g from unit length (the mean is %.2f); %s",
        100 * normals->off_unit, NORMAL_LENGTH_TOLERANCE, normals->mean_length,
        normals->is_curved
            ? "the map went through a gamma curve, so export it again as linear (non-colour) data"
            : "export the map again without colour adjustments, or normalise it in the shader");
    finding_add_figure(finding, "mean_length", normals->mean_length);
    finding_add_figure(finding, "share", normals->off_unit);
    return true;
}

bool find_normal_green(const Specimen *specimen, Finding *finding) {
    const NormalSurvey *normals = &specimen->normals;
    if (!survey_finds_green_down(normals)) {
        return false;
    }
    finding->message = g_strdup_printf(
        "green likely points down, as in DirectX: read green up, the slopes agree with a real "
        "surface by %.2f on a scale of -1 to 1; invert it with convert --flip-green, or read it as "
        "green down",
        normals->integrability);
    g_autofree char *path = shell_printable_path(specimen->file->path);
    finding->command =
        g_strdup_printf("mipwalk --shape sphere --normal-map %s --normal-green down", path);
    finding_add_figure(finding, "integrability", normals->integrability);
    return true;
}
