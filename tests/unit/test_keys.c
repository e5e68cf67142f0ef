#include "support/unit.h"
#include "ui/menu.h"
#include "ui/setting_rows.h"

static KeyPress find(KeyScope scope, int32_t key, bool control) {
    return keys_find(scope, &(Event){.key = key, .control = control});
}

// Of two rows that clash, the later one is never found.
TEST(every_key_reaches_its_own_row) {
    for (const KeyRow *row = KEY_ROWS; row < KEY_ROWS + KEY_ROW_COUNT; row++) {
        assert_true(row->gesture ? !row->action && !row->keys[0] : row->action && row->keys[0]);
        for (uint32_t i = 0; i < MOST_KEYS_IN_A_ROW && row->keys[i]; i++) {
            const KeyPress press = find(row->scope, row->keys[i], row->control);
            assert_int_equal(press.action, row->action);
            assert_int_equal(press.index, i);
        }
        assert_true(*keys_row_label(row).text);
    }
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        if (setting->hot_key) {
            assert_ptr_equal(find(SCOPE_WINDOW, setting->hot_key, false).setting, setting);
            assert_non_null(setting->steps);
        }
        assert_true(!setting->steps || (setting_row(setting) && setting_row(setting)->hint));
    }
}

// Flying is a drag, and the others are rows of the panel.
TEST(the_menu_has_what_each_key_does) {
    for (const KeyRow *row = KEY_ROWS; row < KEY_ROWS + KEY_ROW_COUNT; row++) {
        const Action action = row->action;
        const bool is_elsewhere = action == ACTION_FLY || action == ACTION_STEP_VIEW ||
                                  action == ACTION_STEP_SHAPE || action == ACTION_STEP_MSAA ||
                                  action == ACTION_STEP_SKY;
        const uint32_t keys = action == ACTION_LIST_KEYS ? 1 : MOST_KEYS_IN_A_ROW;
        for (uint32_t i = 0;
             row->scope == SCOPE_WINDOW && !is_elsewhere && i < keys && row->keys[i]; i++) {
            bool is_listed = false;
            for (const MenuEntry *entry = MENU; entry < MENU + MENU_COUNT; entry++) {
                is_listed |= entry->action == action && entry->index == i;
            }
            assert_true(is_listed);
            const Event press = keys_press(action, i, false);
            assert_int_equal(keys_find(SCOPE_WINDOW, &press).action, action);
        }
    }
}

TEST(painting_hides_no_key_but_the_digits) {
    for (int32_t key = 1; key < KEY_COUNT; key++) {
        for (int control = 0; control < 2; control++) {
            const Action plain = find(SCOPE_WINDOW, key, control).action;
            const Action painting = find(SCOPE_PAINTING, key, control).action;
            assert_true(!plain || painting == plain || (g_ascii_isdigit(key) && !control));
        }
    }
}

TEST(a_held_key_neither_answers_a_question_nor_saves_again) {
    assert_false(keys_find(SCOPE_QUESTION, &(Event){.key = 'N', .repeat = true}).action);
    assert_false(
        keys_find(SCOPE_WINDOW, &(Event){.key = 'S', .control = true, .repeat = true}).action);
    assert_true(keys_find(SCOPE_WINDOW, &(Event){.key = KEY_UP, .repeat = true}).action);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_reaches_its_own_row),
        cmocka_unit_test(the_menu_has_what_each_key_does),
        cmocka_unit_test(painting_hides_no_key_but_the_digits),
        cmocka_unit_test(a_held_key_neither_answers_a_question_nor_saves_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
