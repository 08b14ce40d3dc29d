#include "base/tasks.h"

typedef struct job {
    const ct_stage *stage;
    int64_t items, tasks;
    void (*work)(void *data, ct_share share);
    void *data;
} job;

static void do_share(const job *j, int index) {
    j->work(j->data, (ct_share){index, (int)(j->items * index / j->tasks),
                                (int)(j->items * (index + 1) / j->tasks)});
}

static void task(void *data, int index) {
    const job *j = data;
    CT_IN_ZONE(j->stage, "task", do_share(j, index));
}

void ct_share_out(const ct_stage *stage, int items, int tasks,
                  void (*work)(void *data, ct_share share), void *data) {
    job j = {stage, items, tasks < items ? tasks : items, work, data};
    if (stage->def.tasks.run && j.tasks > 1) {
        stage->def.tasks.run(stage->def.tasks.user, task, &j, (int)j.tasks);
        return;
    }
    for (int i = 0; i < j.tasks; i++) do_share(&j, i);
}
