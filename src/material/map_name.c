#include "material/map_name.h"

#include "base/text.h"

#include <string.h>

enum { MOST_WORDS_IN_A_ROLE = 12 };

typedef struct NameWord {
    char *text;     // in lower case
    size_t start;   // in the name
    bool is_parted; // from the word before it, by more than letter case
} NameWord;

// A name's words, without those that tell only of size, format or green.
typedef struct NameWords {
    char *name;
    GArray *words;
    uint32_t side;
    NormalGreen green;
} NameWords;

static const NameWord *word_at(const NameWords *name, uint32_t index) {
    return &g_array_index(name->words, NameWord, index);
}

static void clear_word(void *word) {
    g_free(((NameWord *)word)->text);
}

// Bytes past ASCII are letters.
static bool is_in_word(char c) {
    return g_ascii_isalnum(c) || (uint8_t)c > 127;
}

// At "baseColor", at "AOMap", and between letters and digits.
static bool starts_word(const char *at) {
    const bool rises =
        g_ascii_isupper(at[0]) && (g_ascii_islower(at[-1]) || g_ascii_islower(at[1]));
    return rises || g_ascii_isdigit(at[0]) != g_ascii_isdigit(at[-1]);
}

// Blanks out "2k", "2048" and "1024x512", "16bit" and "LOD0", and returns the size, or 0.
static uint32_t take_size(char *name) {
    static GRegex *sizes;
    if (g_once_init_enter(&sizes)) {
        g_once_init_leave(
            &sizes, g_regex_new("(?<![0-9])(?:([0-9]{1,2})k(?![a-z])|([0-9]{2,5})x[0-9]{2,5}|"
                                "(?<![a-z])(128|256|512|1024|2048|4096|8192|16384)(?:px)?(?![0-9])|"
                                "(?:8|16|32)[-_ ]?bits?|(?<![a-z])lod[0-9])",
                                G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
    }
    uint32_t side = 0;
    g_autofree char *text = g_strdup(name);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(sizes, text, G_REGEX_MATCH_DEFAULT, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        const uint32_t number = (uint32_t)g_ascii_strtoull(text + start, NULL, 10);
        const int groups = g_match_info_get_match_count(match);
        side = groups == 2 ? 1024 * number : groups > 2 ? number : side;
        memset(name + start, ' ', (size_t)(end - start));
    }
    return side;
}

static NameWords split_name(const char *path) {
    NameWords name = {.name = g_path_get_basename(path),
                      .words = g_array_new(FALSE, FALSE, sizeof(NameWord)),
                      .green = NORMAL_GREEN_AUTO};
    g_array_set_clear_func(name.words, clear_word);
    char *extension = strrchr(name.name, '.');
    if (extension) {
        *extension = '\0';
    }
    while (g_str_has_suffix(name.name, FIXED_MARK)) {
        name.name[strlen(name.name) - strlen(FIXED_MARK)] = '\0';
    }
    name.side = take_size(name.name);
    for (const char *at = name.name; *at;) {
        const char *end = at + 1;
        while (is_in_word(*at) && is_in_word(*end) && !starts_word(end)) {
            end++;
        }
        if (is_in_word(*at)) {
            const NameWord word = {.text = g_ascii_strdown(at, end - at),
                                   .start = (size_t)(at - name.name),
                                   .is_parted = at == name.name || !g_ascii_isalpha(at[-1]) ||
                                                g_ascii_isdigit(*at)};
            g_array_append_val(name.words, word);
        }
        at = end;
    }
    return name;
}

// The words from `first` to before `end`, run together.
static char *join_words(const NameWords *name, uint32_t first, uint32_t end) {
    GString *joined = g_string_new(NULL);
    for (uint32_t i = first; i < end; i++) {
        g_string_append(joined, word_at(name, i)->text);
    }
    return g_string_free(joined, FALSE);
}

static bool ends_apart(const NameWords *name, uint32_t end) {
    return end == name->words->len || word_at(name, end)->is_parted;
}

// "OpenGL" and "DirectX" are two words each.
static void drop_qualifiers(NameWords *name) {
    for (uint32_t end = name->words->len; end > 0; end--) {
        for (uint32_t length = MIN(end, 2U); length > 0 && ends_apart(name, end); length--) {
            g_autofree char *phrase = join_words(name, end - length, end);
            if (map_word_qualifies(phrase, &name->green)) {
                g_array_remove_range(name->words, end - length, length);
                end -= length - 1;
                break;
            }
        }
    }
}

static bool is_number(const NameWord *word) {
    return g_ascii_isdigit(word->text[0]);
}

static bool tells_of_variant(const NameWord *word) {
    return is_number(word) ||
           g_strv_contains((const char *[]){"v", "var", "variant", NULL}, word->text);
}

static const char *title_of(const NameWords *name, uint32_t first, uint32_t end) {
    if (first == end) {
        return "";
    }
    const NameWord *last = word_at(name, end - 1);
    const size_t start = word_at(name, first)->start;
    g_autofree char *title =
        g_strndup(name->name + start, last->start + strlen(last->text) - start);
    return text_intern(title);
}

// With the role in the words from `first` to before `end`.
static MapName read_around(const NameWords *name, MapRole role, uint32_t first, uint32_t end) {
    const uint32_t count = name->words->len;
    MapName reading = {.role = role, .side = name->side};
    reading.role.green = role.green == NORMAL_GREEN_AUTO ? name->green : role.green;
    g_autofree char *before = join_words(name, 0, first);
    g_autoptr(GString) stem = g_string_new(before);
    bool is_last = true;
    for (uint32_t i = end; i < count; i++) {
        const NameWord *word = word_at(name, i);
        if (is_number(word)) {
            reading.variant = (uint32_t)MIN(g_ascii_strtoull(word->text, NULL, 10), 1U << 30) + 1;
        } else if (!tells_of_variant(word)) {
            g_string_append(stem, word->text);
            is_last = false;
        }
    }
    if (role.doubt == DOUBT_UNLESS_LAST) {
        reading.role.doubt = is_last ? DOUBT_NONE : DOUBT_ALWAYS;
    }
    g_autofree char *phrase = join_words(name, first, end);
    reading.phrase = text_intern(phrase);
    reading.is_last = is_last;
    reading.stem = text_intern(stem->str);
    reading.title = first > 0 || is_last ? title_of(name, 0, first) : title_of(name, end, count);
    return reading;
}

static MapName read_whole(const NameWords *name) {
    const uint32_t count = name->words->len;
    MapName reading =
        read_around(name, (MapRole){.kind = MAP_UNNAMED, .green = NORMAL_GREEN_AUTO}, count, count);
    if (count > 0 && !is_number(word_at(name, count - 1))) {
        g_autofree char *parent = join_words(name, 0, count - 1);
        reading.parent = text_intern(parent);
    }
    return reading;
}

// The roles that end before word `end`, the longest first. Several roles with gaps between them,
// as in rusty_metal_rough, are taken for one packed map only if other files speak for that.
static void add_roles(const NameWords *name, uint32_t end, GArray *readings) {
    for (uint32_t first = end - MIN(end, MOST_WORDS_IN_A_ROLE); first < end; first++) {
        g_autofree char *phrase = join_words(name, first, end);
        MapRole role = map_role_of(phrase);
        const bool stands_apart = word_at(name, first)->is_parted && ends_apart(name, end);
        if (role.kind == MAP_UNNAMED || (strlen(phrase) == 1 && !stands_apart)) {
            continue;
        }
        for (uint32_t i = first + 1; role.use_count > 1 && i < end; i++) {
            const bool is_filler = g_str_equal(word_at(name, i)->text, "map");
            role.doubt = word_at(name, i)->is_parted && !is_filler ? DOUBT_ALWAYS : role.doubt;
        }
        const MapName reading = read_around(name, role, first, end);
        g_array_append_val(readings, reading);
    }
}

static gint compare_doubts(gconstpointer a, gconstpointer b) {
    return (gint)((const MapName *)a)->role.doubt - (gint)((const MapName *)b)->role.doubt;
}

GArray *map_names_of(const char *path) {
    NameWords name = split_name(path);
    drop_qualifiers(&name);
    GArray *readings = g_array_new(FALSE, FALSE, sizeof(MapName));
    for (uint32_t end = name.words->len; end > 0 && readings->len == 0; end--) {
        add_roles(&name, end, readings);
    }
    // Between the roles that are sure and those in doubt. The sort is stable.
    MapName whole = read_whole(&name);
    whole.role.doubt = DOUBT_UNLESS_LAST;
    g_array_append_val(readings, whole);
    g_array_sort(readings, compare_doubts);
    g_array_unref(name.words);
    g_free(name.name);
    return readings;
}
