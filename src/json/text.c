#include "json/text.h"

#include "base/limits.h"
#include "base/text.h"
#include "os/file.h"

#include <errno.h>
#include <string.h>

static const char SPACE[] = " \t\r\n";

static bool fail_at(const JsonText *source, size_t offset, const char *cause, Error *error) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += source->text[i] == '\n' || (source->text[i] == '\r' && source->text[i + 1] != '\n');
    }
    return FAIL(error, "line %zu: %s", line, cause);
}

static bool fail_syntax(const JsonText *source, size_t offset, Error *error) {
    const char *at = source->text + offset;
    g_autofree char *sample = g_strndup(at, MIN(strcspn(at, "\r\n"), 24));
    g_autofree char *cause = g_strdup_printf(
        "not valid JSON at `%s`; look for a missing comma, bracket or straight double quote",
        sample);
    return fail_at(source, offset, cause, error);
}

static bool check_encoding(JsonText *source, Error *error) {
    memset(source->text, ' ', text_mark_size(source->text));
    const char *bad = NULL;
    return g_utf8_validate_len(source->text, source->size, &bad) ||
           fail_at(source, (size_t)(bad - source->text), NOT_UTF8, error);
}

// "art\wood.png" is not JSON, and JSON would find a backspace in "art\brick.png". Both become
// slashes, unless the name has no extension, like a caption with a \n.
static void mend_backslashes(char *begin, const char *end, bool has_drive) {
    const char *dot = g_strrstr_len(begin, end - begin, ".");
    const bool like_file = has_drive || (dot && end - dot <= 5 && g_ascii_isalpha(dot[1]));
    for (char *at = begin; at < end; at++) {
        if (*at != '\\') {
            continue;
        }
        const bool unicode = at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4;
        if (unicode || strchr(like_file ? "\"\\/" : "\"\\/bfnrt", at[1])) {
            at++;
        } else {
            *at = '/';
        }
    }
}

// From the opening quote to the closing one.
static bool skip_string(JsonText *source, size_t *offset, Error *error) {
    char *begin = source->text + *offset + 1;
    char *at = begin;
    bool escapes = false;
    for (; *at != '"'; at++) {
        if (*at == '\\') {
            escapes = true;
            if (g_str_has_prefix(++at, "u0000")) {
                return fail_at(source, *offset, "text cannot hold \\u0000", error);
            }
        }
        if (*at == '\n' || *at == '\0') {
            return fail_at(source, *offset, "this text has no closing quote", error);
        }
    }
    const bool has_drive =
        g_ascii_isalpha(begin[0]) && begin[1] == ':' && (begin[2] == '\\' || begin[2] == '/');
    if (has_drive && !g_path_is_absolute(begin)) {
        return fail_at(source, *offset,
                       "this is a path on a Windows drive; write it relative to the scene file",
                       error);
    }
    if (escapes) {
        mend_backslashes(begin, at, has_drive);
    }
    *offset = (size_t)(at - source->text);
    return true;
}

// Line breaks stay, so that line numbers do.
static bool blank_comment(JsonText *source, size_t offset, Error *error) {
    char *at = source->text + offset;
    const char *end = at + 2;
    if (at[1] == '/') {
        end += strcspn(end, "\r\n");
    } else {
        while (*end && !(end[0] == '*' && end[1] == '/')) {
            end++;
        }
        if (!*end) {
            return fail_at(source, offset, "this comment has no closing */", error);
        }
        end += 2;
    }
    for (; at < end; at++) {
        *at = strchr(SPACE, *at) ? *at : ' ';
    }
    return true;
}

typedef struct Scan {
    size_t depth;
    size_t last, before_last; // the two latest tokens' offsets
    bool in_objects;
} Scan;

static bool open_bracket(JsonText *source, Scan *scan, size_t offset, Error *error) {
    if (++scan->depth > LIMIT_JSON_DEPTH) {
        g_autofree char *cause =
            g_strdup_printf("brackets are nested over the limit of %d deep", LIMIT_JSON_DEPTH);
        return fail_at(source, offset, cause, error);
    }
    static const char key[] = "\"objects\"";
    if (scan->depth == 2 && source->text[offset] == '[' && !source->objects_begin &&
        strncmp(source->text + scan->before_last, key, strlen(key)) == 0) {
        scan->in_objects = true;
        source->objects_begin = offset + 1;
    }
    return true;
}

static bool close_bracket(JsonText *source, Scan *scan, size_t offset, Error *error) {
    if (scan->depth == 0) {
        return fail_syntax(source, offset, error);
    }
    const char previous = source->text[scan->last];
    if (previous == ',' && !strchr("[{", source->text[scan->before_last])) {
        source->text[scan->last] = ' ';
    }
    if (--scan->depth == 1 && scan->in_objects) {
        scan->in_objects = false;
        source->objects_end = offset;
        source->object_count += previous != ',' && previous != '[';
    }
    return true;
}

// One pass that leaves strict JSON behind, and finds and counts the objects.
static bool tidy(JsonText *source, Error *error) {
    Scan scan = {0};
    for (size_t offset = 0; offset < source->size; offset++) {
        const size_t token = offset;
        const char *at = source->text + offset;
        bool fine = true;
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*') &&
            !blank_comment(source, offset, error)) {
            return false;
        }
        switch (*at) {
        case ' ':
        case '\t':
        case '\r':
        case '\n': continue;
        case '"': fine = skip_string(source, &offset, error); break;
        case '[':
        case '{': fine = open_bracket(source, &scan, offset, error); break;
        case ']':
        case '}': fine = close_bracket(source, &scan, offset, error); break;
        case ',': source->object_count += scan.in_objects && scan.depth == 2; break;
        default: break;
        }
        if (!fine) {
            return false;
        }
        scan.before_last = scan.last;
        scan.last = token;
    }
    return scan.depth == 0 ||
           fail_at(source, scan.last, "the file ends early, or a closing bracket is missing",
                   error);
}

// cJSON fails in one way for bad syntax and for want of memory.
static void fail_parse(const JsonText *source, size_t offset, Error *error) {
    if (errno == ENOMEM) {
        error_set(error, "not enough memory to read the file");
    } else {
        fail_syntax(source, MIN(offset, source->size), error);
    }
}

cJSON *json_text_parse(JsonText *source, Error *error) {
    if (!check_encoding(source, error) || !tidy(source, error)) {
        return NULL;
    }
    const size_t head = source->objects_begin;
    const size_t gap = source->objects_end - head;
    const size_t size = source->size - gap + 1;
    errno = 0;
    g_autofree char *rest = g_try_malloc(size);
    if (!rest) {
        fail_parse(source, 0, error);
        return NULL;
    }
    memcpy(rest, source->text, head);
    memcpy(rest + head, source->text + head + gap, size - head);
    const char *stop = rest;
    cJSON *root = cJSON_ParseWithLengthOpts(rest, size, &stop, true);
    if (!root) {
        const size_t offset = (size_t)(stop - rest);
        fail_parse(source, offset < head ? offset : offset + gap, error);
    }
    return root;
}

cJSON *json_file_parse(const char *path, Error *error) {
    GBytes *bytes = file_read(path, error);
    if (!bytes) {
        return NULL;
    }
    JsonText source = {0};
    g_autofree char *text = g_bytes_unref_to_data(bytes, &source.size);
    source.text = text;
    cJSON *root = json_text_parse(&source, error);
    if (!root) {
        error_prefix(error, "%s", path);
    }
    return root;
}

cJSON *json_text_next_object(JsonText *source, Error *error) {
    const char *begin = source->text + source->objects_begin;
    const char *end = source->text + source->objects_end;
    const char *stop = begin;
    errno = 0;
    g_autoptr(cJSON) item =
        cJSON_ParseWithLengthOpts(begin, (size_t)(end - begin) + 1, &stop, false);
    stop += strspn(stop, SPACE);
    if (!item || (*stop != ',' && stop != end)) {
        fail_parse(source, (size_t)(stop - source->text), error);
        return NULL;
    }
    source->objects_begin = (size_t)(stop - source->text) + (stop != end);
    return g_steal_pointer(&item);
}
