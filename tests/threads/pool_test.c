#include "cantrip/threads.h"
#include "support/check.h"

#include <string.h>

static void count_call(void *data, int index) {
    ((int *)data)[index]++;
}

TEST(every_task_runs_once_before_the_job_returns) {
    for (int threads = 2; threads <= 8; threads += 3) {
        ct_tasks tasks;
        assert_int_equal(ct_thread_pool_start(threads, &tasks, NULL), CT_OK);
        for (int job = 0; job < 500; job++) {
            int calls[100] = {0}, count = job % 100;
            tasks.run(tasks.user, count_call, calls, count);
            for (int i = 0; i < 100; i++) assert_int_equal(calls[i], i < count);
        }
        ct_thread_pool_stop(&tasks);
        assert_null(tasks.user);
    }
}

TEST(one_thread_needs_no_pool_and_a_count_out_of_range_is_refused) {
    ct_tasks tasks;
    ct_error error = {0};
    assert_int_equal(ct_thread_pool_start(1, &tasks, NULL), CT_OK);
    assert_false(tasks.run);
    assert_int_equal(ct_thread_pool_start(0, &tasks, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_thread_pool_start(CT_MAX_THREADS + 1, &tasks, &error), CT_ERROR_INVALID);
    assert_non_null(strstr(error.message, "257"));
    ct_thread_pool_stop(&tasks);
}

RUN_TESTS(cmocka_unit_test(every_task_runs_once_before_the_job_returns),
          cmocka_unit_test(one_thread_needs_no_pool_and_a_count_out_of_range_is_refused))
