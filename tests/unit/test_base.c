#include "base/limits.h"
#include "base/text.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/parallel.h"
#include "support/unit.h"

#include <glib/gstdio.h>
#include <stdatomic.h>

enum { ROWS = 37, COLUMNS = 101, GRAIN = 8 };

static atomic_int visits[ROWS][COLUMNS];

static void visit_columns(void *row, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        ((atomic_int *)row)[i] += begin % GRAIN == 0 && end - begin <= GRAIN;
    }
}

static void visit_rows(G_GNUC_UNUSED void *context, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        parallel_for(COLUMNS, GRAIN, visit_columns, visits[i]);
    }
}

TEST(nested_loops_visit_each_index_once_in_aligned_ranges) {
    parallel_for(ROWS, 1, visit_rows, NULL);
    for (size_t i = 0; i < ROWS * COLUMNS; i++) {
        assert_int_equal(visits[i / COLUMNS][i % COLUMNS], 1);
    }
}

TEST(printable_text_keeps_accents_and_spells_out_controls) {
    g_autofree char *text = text_printable("é %s\x1b[2J\n\xff");
    assert_string_equal(text, "é %s\\x1b[2J\\x0a\xef\xbf\xbd");
}

enum { TEXTS = 10000 };

static const char *intern_number(size_t number) {
    g_autofree char *text = g_strdup_printf("%zu", number % TEXTS);
    return text_intern(text);
}

static void intern_numbers(void *context, size_t begin, size_t end) {
    const char **interned = context;
    for (size_t i = begin; i < end; i++) {
        interned[i] = intern_number(i);
    }
}

// Under the sanitizers, this many also show a table that leaks as it grows.
TEST(equal_texts_intern_to_one_lasting_copy_on_any_thread) {
    g_autofree const char **interned = g_new(const char *, 2 * (size_t)TEXTS);
    parallel_for(2 * (size_t)TEXTS, 1, intern_numbers, interned);
    for (size_t i = 0; i < TEXTS; i++) {
        assert_ptr_equal(interned[i], interned[i + TEXTS]);
        assert_int_equal(g_ascii_strtoull(interned[i], NULL, 10), i);
    }
    assert_null(text_intern(NULL));
}

TEST(a_number_is_the_whole_text_and_in_range) {
    const char *refused[] = {"", "nan", "inf", "1,5", "2x", "-1", "11"};
    Error error;
    double value = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        assert_false(text_to_number(refused[i], 0, 10, &value, &error));
    }
    assert_true(text_to_number("2.5", 0, 10, &value, &error));
    assert_true(value == 2.5);
}

TEST(the_nearest_name_is_the_fewest_edits_away) {
    const char *names[] = {"rotation", "position", "spin", NULL};
    assert_string_equal(text_nearest("positon", names), "position");
    assert_string_equal(text_nearest("SPIN", names), "spin");
    assert_string_equal(text_nearest("sipn", names), "spin");
    assert_string_equal(text_nearest("pos", names), "position");
    assert_string_equal(text_nearest("rotate", names), "rotation");
    assert_null(text_nearest("parent", (const char *[]){"orbit", "material", "mesh", NULL}));
    assert_null(text_nearest("", names));
    assert_null(text_nearest("s", names));
    g_autofree char *near = text_suggest("spn", names, "--", "");
    g_autofree char *far = text_suggest("size", names, "<", ">");
    assert_string_equal(near, "did you mean --spin?");
    assert_string_equal(far, "expected one of <position>, <rotation>, <spin>");
}

TEST(the_budget_names_the_option_value_that_would_do) {
    const uint64_t budget = (uint64_t)LIMIT_DEFAULT_BUDGET_MIB << 20;
    Error error;
    assert_true(limits_check_budget(budget, "the image", &error));
    assert_false(limits_check_budget(budget + 1, "the image", &error));
    assert_non_null(strstr(error.text, "--max-memory 4097"));
}

static void save(const char *path, const char *text) {
    Error error;
    AtomicFile file;
    assert_true(atomic_file_open(&file, path, &error));
    fputs(text, file.stream);
    assert_true(atomic_file_commit(&file, &error));
}

static void assert_holds(const char *path, const char *text) {
    Error error;
    g_autoptr(GBytes) bytes = file_read(path, &error);
    assert_non_null(bytes);
    assert_string_equal(g_bytes_get_data(bytes, NULL), text);
}

TEST(a_file_changes_only_on_commit_and_leaves_no_temporary) {
    g_autofree char *folder = g_dir_make_tmp("mipwalk-test-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "map.json", NULL);
    Error error;
    AtomicFile file;
    save(path, "old");

    assert_true(atomic_file_open(&file, path, &error));
    fputs("discarded", file.stream);
    assert_true(atomic_file_flush(&file, &error));
    atomic_file_discard(&file);
    assert_holds(path, "old");

    assert_true(atomic_file_open(&file, path, &error));
    fputs("refused", file.stream);
    assert_false(atomic_file_commit_new(&file, &error));
    assert_holds(path, "old");

    save(path, "new");
    assert_holds(path, "new");
    g_remove(path);
    assert_int_equal(g_rmdir(folder), 0);
}

#ifndef _WIN32 // where making a link takes a special right
TEST(writing_through_a_link_keeps_the_link) {
    g_autofree char *folder = g_dir_make_tmp("mipwalk-test-XXXXXX", NULL);
    g_autofree char *target = g_build_filename(folder, "target", NULL);
    g_autofree char *link = g_build_filename(folder, "link", NULL);
    save(target, "old");
    assert_int_equal(symlink("target", link), 0);
    save(link, "new");
    assert_holds(target, "new");
    g_remove(link);
    g_remove(target);
    g_rmdir(folder);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_visit_each_index_once_in_aligned_ranges),
        cmocka_unit_test(printable_text_keeps_accents_and_spells_out_controls),
        cmocka_unit_test(equal_texts_intern_to_one_lasting_copy_on_any_thread),
        cmocka_unit_test(a_number_is_the_whole_text_and_in_range),
        cmocka_unit_test(the_nearest_name_is_the_fewest_edits_away),
        cmocka_unit_test(the_budget_names_the_option_value_that_would_do),
        cmocka_unit_test(a_file_changes_only_on_commit_and_leaves_no_temporary),
#ifndef _WIN32
        cmocka_unit_test(writing_through_a_link_keeps_the_link),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
