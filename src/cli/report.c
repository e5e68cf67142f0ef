#include "cli/report.h"

#include <math.h>
#include <stdio.h>

void report_json(cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        // cJSON escapes only the controls below the space; a terminal obeys the others too.
        if (g_unichar_iscntrl(g_utf8_get_char(at))) {
            printf("\\u%04x", g_utf8_get_char(at));
        } else {
            fwrite(at, 1, (size_t)(g_utf8_next_char(at) - at), stdout);
        }
    }
    putchar('\n');
    cJSON_free(text);
    cJSON_Delete(json);
}

void json_add_rounded(cJSON *object, const char *key, double value, int decimals) {
    const double scale = pow(10, decimals);
    cJSON_AddNumberToObject(object, key, round(value * scale) / scale);
}

void json_add_text(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}
