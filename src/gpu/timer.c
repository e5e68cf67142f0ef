#include "gpu/timer.h"

#include "gpu/context.h"

#include <glad/gl.h>

enum { START, END };

void timer_clear(Timer *timer) {
    for (uint32_t i = 0; i < TIMER_SPANS && timer->queries[i][START]; i++) {
        glDeleteQueries(2, timer->queries[i]);
    }
    *timer = (Timer){0};
}

void timer_begin(Timer *timer) {
    GLuint *queries = timer->queries[timer->begun % TIMER_SPANS];
    if (!queries[START]) {
        glCreateQueries(GL_TIMESTAMP, 2, queries);
    }
    timer->answered += timer->begun - timer->answered == TIMER_SPANS;
    glQueryCounter(queries[START], GL_TIMESTAMP);
    // llvmpipe notes the time anew in each tile, which must happen before the tiles have work.
    if (gpu_info()->is_software) {
        glFlush();
    }
}

void timer_end(Timer *timer) {
    glQueryCounter(timer->queries[timer->begun++ % TIMER_SPANS][END], GL_TIMESTAMP);
}

bool timer_poll(Timer *timer, uint64_t *span, float *milliseconds) {
    const GLuint *queries = timer->queries[timer->answered % TIMER_SPANS];
    GLint ready = GL_FALSE;
    if (timer->answered < timer->begun) {
        glGetQueryObjectiv(queries[END], GL_QUERY_RESULT_AVAILABLE, &ready);
    }
    if (!ready) {
        return false;
    }
    GLuint64 start = 0;
    GLuint64 end = 0;
    glGetQueryObjectui64v(queries[START], GL_QUERY_RESULT, &start);
    glGetQueryObjectui64v(queries[END], GL_QUERY_RESULT, &end);
    *span = timer->answered++;
    *milliseconds = end > start ? (float)(end - start) / 1e6F : 0;
    return true;
}
