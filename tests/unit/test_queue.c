#include "base/limits.h"
#include "os/parallel.h"
#include "os/queue.h"
#include "support/unit.h"

#include <stdatomic.h>

enum { POOL = 1000, JOBS = 40 };

typedef struct Meter {
    atomic_long in_use, most, most_beside_large, done;
} Meter;

static void use_memory(void *context, void *item) {
    Meter *meter = context;
    const long bytes = *(const long *)item;
    Error error;
    // In two steps, as a decoder and then a conversion do it.
    if (!job_reserve((uint64_t)bytes / 2, &error) || !job_reserve((uint64_t)bytes, &error)) {
        return;
    }
    const long total = atomic_fetch_add(&meter->in_use, bytes) + bytes;
    atomic_long *most = bytes > POOL ? &meter->most_beside_large : &meter->most;
    const long others = bytes > POOL ? total - bytes : total;
    for (long seen = *most; others > seen && !atomic_compare_exchange_weak(most, &seen, others);) {
    }
    g_usleep(1000);
    meter->in_use -= bytes;
    meter->done++;
}

static void jobs_share_the_pool_and_a_large_one_runs_alone(void **state) {
    (void)state;
    limits_set_budget(POOL);
    Meter meter = {0};
    long sizes[JOBS];
    g_autoptr(JobGroup) group = job_group_create(PRIORITY_NORMAL, &meter);
    for (size_t i = 0; i < JOBS; i++) {
        sizes[i] = i % 10 == 5 ? 3 * POOL : i % 2 ? 700 : 400;
        job_group_add(group, use_memory, &sizes[i]);
    }
    job_group_finish(group, NULL, "");
    assert_int_equal(meter.done, JOBS);
    assert_in_range(meter.most, 700, POOL);
    assert_int_equal(meter.most_beside_large, 0);
    assert_true(job_group_progress(group) == 1);
}

typedef struct Gate {
    atomic_size_t arrived, opened;
} Gate;

static void wait_at_gate(G_GNUC_UNUSED void *context, void *item) {
    Gate *gate = item;
    const size_t place = gate->arrived++;
    while (gate->opened <= place) {
        g_usleep(200);
    }
}

// Each in a group of its own, so that no untaken job holds the others back.
static GPtrArray *occupy_every_thread(Gate *gate) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)job_group_destroy);
    for (size_t i = 0; i < parallel_thread_count(); i++) {
        g_ptr_array_add(groups, job_group_create(PRIORITY_NORMAL, NULL));
        job_group_add(groups->pdata[i], wait_at_gate, gate);
        while (gate->arrived <= i) {
            g_usleep(200);
        }
    }
    return groups;
}

static void note_letter(void *order, void *letter) {
    g_string_append(order, letter);
}

static void count_range(void *total, size_t begin, size_t end) {
    *(atomic_size_t *)total += end - begin;
}

static void priority_orders_jobs_and_cancelling_drops_them(void **state) {
    (void)state;
    Gate gate = {0};
    GPtrArray *busy = occupy_every_thread(&gate);
    g_autoptr(GString) order = g_string_new(NULL);
    g_autoptr(JobGroup) low = job_group_create(PRIORITY_LOW, order);
    g_autoptr(JobGroup) dropped = job_group_create(PRIORITY_NORMAL, order);
    g_autoptr(JobGroup) high = job_group_create(PRIORITY_NORMAL, order);
    job_group_add(low, note_letter, "c");
    job_group_add(dropped, note_letter, "x");
    job_group_add(high, note_letter, "a");
    job_group_add(high, note_letter, "b");
    job_group_cancel(dropped);
    job_group_add(dropped, note_letter, "y");

    // A frame's loop gets done while the queue is full.
    atomic_size_t total = 0;
    parallel_for(100, 1, count_range, &total);
    const bool was_waiting = !job_group_take(high, 0);

    gate.opened = 1;
    job_group_finish(low, NULL, "");
    gate.opened = SIZE_MAX;
    g_ptr_array_unref(busy);
    assert_int_equal(total, 100);
    assert_true(was_waiting);
    assert_string_equal(order->str, "abc");
    assert_true(job_group_is_done(dropped));
}

TEST(what_the_user_waits_for_runs_while_long_jobs_fill_every_core) {
    Gate gate = {0};
    GPtrArray *busy = occupy_every_thread(&gate);
    g_autoptr(GString) order = g_string_new(NULL);
    g_autoptr(JobGroup) usual = job_group_create(PRIORITY_NORMAL, order);
    g_autoptr(JobGroup) urgent = job_group_create(PRIORITY_HIGH, order);
    job_group_add(usual, note_letter, "c");
    job_group_add(urgent, note_letter, "a");
    job_group_add(urgent, note_letter, "b");
    const bool first_ran = job_group_take(urgent, 60);
    const bool both_ran = first_ran && job_group_take(urgent, 60);
    const bool usual_waited = !job_group_take(usual, 0.05);
    gate.opened = SIZE_MAX;
    g_ptr_array_unref(busy);
    job_group_finish(usual, NULL, "");
    assert_true(both_ran && usual_waited);
    assert_string_equal(order->str, "abc");
}

static void reserve_all(void *refusals, G_GNUC_UNUSED void *item) {
    Error error;
    *(atomic_int *)refusals += !job_reserve(POOL, &error);
}

static void cancelling_wakes_a_job_that_waits_for_memory(void **state) {
    (void)state;
    limits_set_budget(POOL);
    atomic_int refusals = 0;
    g_autoptr(JobGroup) group = job_group_create(PRIORITY_NORMAL, &refusals);
    // The first job holds the pool, since nobody takes it.
    job_group_add(group, reserve_all, "");
    job_group_add(group, reserve_all, "");
    g_usleep(50000);
    g_clear_pointer(&group, job_group_destroy);

    group = job_group_create(PRIORITY_NORMAL, &refusals);
    refusals = 0;
    job_group_add(group, reserve_all, "");
    assert_non_null(job_group_take(group, 60));
    assert_int_equal(refusals, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_share_the_pool_and_a_large_one_runs_alone),
        cmocka_unit_test(priority_orders_jobs_and_cancelling_drops_them),
        cmocka_unit_test(what_the_user_waits_for_runs_while_long_jobs_fill_every_core),
        cmocka_unit_test(cancelling_wakes_a_job_that_waits_for_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
