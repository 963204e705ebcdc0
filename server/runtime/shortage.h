/*
 * What a call does when other calls hold the memory that it needs.
 *
 * A call learns its need only as it works. Refusing it then would waste that work, and often that
 * of all its rivals at once. So calls that run short form a queue. The first waits where it is, and
 * what is freed is reserved for it. The others drop their work, so that it can finish, and start
 * again in their turn. A call that could never fit finds that out once it is first.
 *
 * A waiting call keeps its body, so it is refused if the first cannot do without that room. That
 * should happen before its work and not after. So during a shortage, and for a while after it, a
 * large body joins the queue before any work, and such calls are the first to be refused.
 *
 * A guest never joins the queue, where it could stand before a caller with a token. It gets `busy`.
 */
#pragma once

#include "server/runtime/call.h"

/* As JobHost.resize. It may wait for memory while shortage.may_wait is set. */
void *shortage_resize(void *context, void *block, size_t old_size, size_t new_size);

/* Before any work: during a shortage, a large body waits for its turn or is refused. */
MUST_CHECK Status shortage_await_start(Call *call);

/* After STATUS_NO_MEMORY: waits, and returns whether the work is to start again. */
bool shortage_await_retry(Call *call);

/* At a poll: tells waiting calls that this one is at work, or lets them pass it. */
void shortage_note_progress(Call *call, uint64_t now);

/* The work, or a stream's line, has ended, so the call leaves the queue. */
void shortage_end(Call *call);
