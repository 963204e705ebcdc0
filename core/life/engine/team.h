/* HashLife's recursion on several threads, when workers are idle and the work is wide enough. */
#pragma once

#include "core/life/engine/hashlife_stages.h"

/* As hashlife_advance_by() for one node. Every recursion must begin here. */
MUST_CHECK Status team_advance(Job *job, HashLife *life, Algorithm algorithm, unsigned level,
                               NodeId *root, uint64_t generations);

/* A thread joins the squares of a level that others have claimed, and is then their company. */
void team_join(const HashLife *life, unsigned level);
void team_leave(const HashLife *life, unsigned level);
unsigned team_company(const Team *team, unsigned level);

/* Each of these may unwind the recursion as a stop would, and team_advance() then resumes it. */

/* For a thread of a team, which can neither grow the store nor collect it. */
MUST_CHECK Status team_find_room(HashLife *life, size_t needed);
MUST_CHECK Status team_review(Job *job, HashLife *life);

enum { NODES_A_REVIEW = 1 << 12, NODES_A_TEAM_REVIEW = 1 << 15 };

/* Only finished nodes count, so that a run gets on however often it is unwound. */
MUST_CHECK static inline Status team_count_batch(Job *job, HashLife *life, size_t size, bool joined)
{
    Finished *own = &life->teamwork.own;
    own->batches++;
    own->nodes += size;
    own->joined_nodes += joined ? size : 0;
    bool is_due = own->nodes >= (life->team ? NODES_A_TEAM_REVIEW : NODES_A_REVIEW);
    return is_due ? team_review(job, life) : STATUS_OK;
}
