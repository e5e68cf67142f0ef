#include "json/find.h"

#include "json/text.h"

#include <string.h>

char *json_find_string(const char **text, const char *key) {
    g_autofree char *quoted = g_strconcat("\"", key, "\"", NULL);
    for (const char *at; (at = strstr(*text, quoted));) {
        at += strlen(quoted);
        at += strspn(at, " \t\r\n:");
        *text = at;
        if (*at != '"') {
            continue;
        }
        const char *end = at + 1;
        while (*end && *end != '"') {
            end += end[0] == '\\' && end[1] ? 2 : 1;
        }
        *text = end;
        g_autoptr(cJSON) value = cJSON_ParseWithLength(at, (size_t)(end - at) + 1);
        if (value) {
            return g_strdup(value->valuestring);
        }
    }
    return NULL;
}
