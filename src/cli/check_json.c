#include "cli/check_json.h"

char *finding_full_message(const Finding *finding) {
    return g_strdup_printf("%s. %s", finding->message, rule_info(finding->rule)->cure);
}

static void add_region(Region region, cJSON *object) {
    cJSON *json = cJSON_AddObjectToObject(object, "region");
    cJSON_AddNumberToObject(json, "level", region.part.level);
    cJSON_AddNumberToObject(json, "face", region.part.face);
    cJSON_AddNumberToObject(json, "layer", region.part.layer);
    cJSON_AddNumberToObject(json, "x", region.rect.x);
    cJSON_AddNumberToObject(json, "y", region.rect.y);
    cJSON_AddNumberToObject(json, "width", region.rect.width);
    cJSON_AddNumberToObject(json, "height", region.rect.height);
}

void finding_add_details(const Finding *finding, cJSON *object) {
    if (finding->command) {
        cJSON_AddStringToObject(object, "command", finding->command);
    }
    if (finding->subject) {
        cJSON_AddStringToObject(object, "subject", finding->subject);
    }
    for (const Figure *figure = finding->figures; figure->name; figure++) {
        json_add_rounded(object, figure->name, figure->value, 3);
    }
    if (finding->region.rect.width > 0) {
        add_region(finding->region, object);
    }
}

static cJSON *entry_as_json(const RosterEntry *entry) {
    static const char *const KINDS[] = {"image", "model", "scene", "config"};
    static const char *const LISTS[STANDING_COUNT] = {"findings", "notes", "baselined"};
    const Assessment *assessment = &entry->assessment;
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "file", entry->dossier.path);
    cJSON_AddStringToObject(file, "kind", KINDS[entry->kind]);
    json_add_text(file, "role", assessment->role ? texture_role_name(assessment->role) : NULL);
    json_add_text(file, "role_source",
                  assessment->role ? ROLE_SOURCE_NAMES[assessment->role_source] : NULL);
    cJSON *lists[STANDING_COUNT];
    for (Standing standing = 0; standing < STANDING_COUNT; standing++) {
        lists[standing] = cJSON_AddArrayToObject(file, LISTS[standing]);
    }
    for (uint32_t i = 0; i < assessment->findings->len; i++) {
        const Finding *finding = finding_at(assessment->findings, i);
        g_autofree char *message = finding_full_message(finding);
        cJSON *object = cJSON_CreateObject();
        cJSON_AddItemToArray(lists[finding->standing], object);
        cJSON_AddStringToObject(object, "rule", rule_info(finding->rule)->name);
        cJSON_AddStringToObject(object, "message", message);
        finding_add_details(finding, object);
    }
    return file;
}

cJSON *check_as_json(const CheckOutcome *outcome) {
    cJSON *files = cJSON_CreateArray();
    for (uint32_t i = 0; i < outcome->roster.entries->len; i++) {
        const RosterEntry *entry = roster_at(&outcome->roster, i);
        if (!entry->failure) {
            cJSON_AddItemToArray(files, entry_as_json(entry));
        }
    }
    return files;
}
