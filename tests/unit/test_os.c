#include "base/text.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/held_folder.h"
#include "os/path.h"
#include "os/shell.h"
#include "support/unit.h"

#ifdef _WIN32
#include "os/disk.h"
#include "os/windows/win32.h"
#endif

static void assert_gives(char *text, const char *expected) {
    assert_string_equal(text, expected);
    g_free(text);
}

TEST(numbers_in_names_sort_by_their_value) {
    const char *names[] = {"000", "00", "01", "010",    "09",      "0",    "1",
                           "9",   "10", "a",  "a2.png", "a10.png", "a10b", "b"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++) {
            const int order = text_compare_numbered_at(&names[i], &names[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
}

TEST(the_way_between_two_paths_goes_by_whole_names) {
    assert_gives(path_relative("/art", "/art/ui/a.png"), "ui/a.png");
    assert_gives(path_relative("/art/ui", "/art/uix/a.png"), "../uix/a.png");
    assert_gives(path_relative("/art/ui/big", "/art"), "../../");
    assert_gives(path_relative("/", "/a.png"), "a.png");
    assert_gives(path_relative("/art", "/"), "../");
    assert_gives(path_relative("/art", "/art"), "");
}

TEST(a_folder_has_one_holder_and_goes_with_its_files) {
    Error error;
    g_autofree char *scratch = folder_make_temporary();
    g_autofree char *prefix = path_in(scratch, "held-");
    HeldFolder *folder = held_folder_create(prefix, &error);
    g_autofree char *path = g_strdup(held_folder_path(folder));
    assert_null(held_folder_take(path));
    held_folder_release(folder);
    folder = held_folder_take(path);
    assert_non_null(folder);
    held_folder_remove(folder);
    assert_true(file_remove(scratch));
}

#ifdef _WIN32
TEST(drives_and_letter_case_are_as_windows_has_them) {
    assert_gives(path_relative("c:/Ärt", "C:/äRT/a.png"), "a.png");
    assert_gives(path_relative("C:/", "C:/a.png"), "a.png");
    assert_gives(path_relative("C:/art", "D:/art/a.png"), "D:/art/a.png");
    assert_gives(path_relative("//nas/art", "//nas/old/a.png"), "//nas/old/a.png");
    assert_true(path_leads_up("D:/art/a.png"));
    assert_gives(path_absolute("C:\\art\\ui\\..\\"), "C:/art");
    assert_gives(path_absolute("C:\\"), "C:/");
}

TEST(the_system_gets_long_paths_in_the_form_that_has_no_limit) {
    const char *starts[][2] = {{"C:/art/../é/", "\\\\?\\C:\\é\\"},
                               {"//?/C:/", "\\\\?\\C:\\"},
                               {"//nas/art/", "\\\\?\\UNC\\nas\\art\\"}};
    g_autofree char *name = g_strnfill(245, 'n');
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *path = g_strconcat(starts[i][0], name, NULL);
        g_autofree char *expected = g_strconcat(starts[i][1], name, NULL);
        assert_gives(disk_name(path), expected);
    }
    assert_gives(disk_name("//nas/art/a.png"), "\\\\nas\\art\\a.png");
    assert_gives(disk_name(""), "");
}

TEST(a_file_names_no_server_but_its_own) {
    assert_gives(path_as_written("C:/art", "\\\\other\\x\\a.png"), "/other/x/a.png");
    assert_gives(path_as_written("C:/art", "//?/UNC/other/x/a.png"), "/?/UNC/other/x/a.png");
    assert_gives(path_as_written("//nas/art", "//nasty/x/a.png"), "/nasty/x/a.png");
    assert_gives(path_as_written("//nas/art", "\\\\NAS\\old\\a.png"), "//NAS/old/a.png");
    assert_gives(path_as_written("C:/art", "D:\\a.png"), "D:/a.png");
}

TEST(words_are_quoted_for_powershell) {
    assert_gives(shell_path("C:/art/a_1.png"), "C:/art/a_1.png");
    assert_gives(shell_path("-a.png"), "./-a.png");
    assert_gives(shell_word("it's $5 `‘é’"), "'it''s $5 `‘‘é’’'");
    assert_gives(shell_word("1,2"), "'1,2'");
    assert_gives(shell_word("-7.5"), "-7.5");
    assert_gives(shell_word("-a.b"), "'-a.b'");
    assert_gives(shell_word(""), "''");
    assert_gives(shell_printable_path("a\x7f.png"), "('a'+[char]127+'.png')");
}

static void assert_holds(const char *path, const char *text) {
    g_autoptr(GBytes) bytes = file_read(path, &(Error){0});
    assert_non_null(bytes);
    assert_string_equal(g_bytes_get_data(bytes, NULL), text);
}

static void *close_soon(void *file) {
    Sleep(200);
    CloseHandle(file);
    return NULL;
}

TEST(a_file_that_another_holds_is_waited_for_and_then_named) {
    Error error;
    g_autofree char *scratch = folder_make_temporary();
    g_autofree char *path = path_in(scratch, "a.txt");
    assert_true(atomic_file_write_text(path, "old", EXISTING_REPLACE, &error));

    HANDLE held = win32_open(path, GENERIC_READ, 0, OPEN_EXISTING, 0);
    assert_false(atomic_file_write_text(path, "new", EXISTING_REPLACE, &error));
    assert_non_null(strstr(error.text, "a.txt: cannot write: another program has it open"));
    assert_null(file_read(path, &error));
    assert_non_null(strstr(error.text, "a.txt: cannot read: another program has it open"));
    GThread *closer = g_thread_new("closer", close_soon, held);
    assert_holds(path, "old");
    g_thread_join(closer);

    held = win32_open(path, GENERIC_READ, FILE_SHARE_READ, OPEN_EXISTING, 0);
    closer = g_thread_new("closer", close_soon, held);
    assert_true(atomic_file_write_text(path, "new", EXISTING_REPLACE, &error));
    g_thread_join(closer);
    assert_holds(path, "new");
    assert_true(file_remove(path) && file_remove(scratch));
}

TEST(if_the_second_of_two_files_is_held_the_first_is_taken_back) {
    Error error;
    g_autofree char *scratch = folder_make_temporary();
    g_autofree char *first = path_in(scratch, "a.txt"), *second = path_in(scratch, "b.txt");
    const char *paths[] = {first, second};
    AtomicFile files[2];
    for (size_t i = 0; i < 2; i++) {
        assert_true(atomic_file_write_text(paths[i], "old", EXISTING_REPLACE, &error));
        assert_true(atomic_file_open(&files[i], paths[i], &error));
        fputs("new", files[i].stream);
    }
    HANDLE held = win32_open(second, GENERIC_READ, FILE_SHARE_READ, OPEN_EXISTING, 0);
    assert_false(atomic_file_commit_all(files, 2, EXISTING_REPLACE, &error));
    CloseHandle(held);
    assert_holds(first, "old");
    assert_holds(second, "old");
    assert_true(file_remove(first) && file_remove(second) && file_remove(scratch));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_in_names_sort_by_their_value),
        cmocka_unit_test(the_way_between_two_paths_goes_by_whole_names),
        cmocka_unit_test(a_folder_has_one_holder_and_goes_with_its_files),
#ifdef _WIN32
        cmocka_unit_test(drives_and_letter_case_are_as_windows_has_them),
        cmocka_unit_test(the_system_gets_long_paths_in_the_form_that_has_no_limit),
        cmocka_unit_test(a_file_names_no_server_but_its_own),
        cmocka_unit_test(words_are_quoted_for_powershell),
        cmocka_unit_test(a_file_that_another_holds_is_waited_for_and_then_named),
        cmocka_unit_test(if_the_second_of_two_files_is_held_the_first_is_taken_back),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
