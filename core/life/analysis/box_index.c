/*
 * The boxes are sorted by their top edges and then by their left ones, and that list is halved over
 * and over into a tree, whose branches know their bounds. So a search costs about a logarithm for
 * each top edge that could reach the area. A short list is one leaf, and is not even sorted.
 */
#include "core/life/analysis/box_index.h"

#include "core/base/sort.h"

enum { LEAF_BOXES = 32, WORK_PER_BOX = 2 };

/* Some boxes in a row. The halves of node n are the nodes 2n + 1 and 2n + 2. */
typedef struct {
    size_t node, first, count;
} Subtree;

static Subtree first_half(Subtree tree)
{
    return (Subtree){2 * tree.node + 1, tree.first, tree.count / 2};
}

static Subtree second_half(Subtree tree)
{
    return (Subtree){2 * tree.node + 2, tree.first + tree.count / 2, tree.count - tree.count / 2};
}

static bool is_read_before(const void *first, const void *second)
{
    const WideBox *a = &((const IndexedBox *)first)->box, *b = &((const IndexedBox *)second)->box;
    return a->top != b->top ? a->top < b->top : a->left < b->left;
}

static WideBox around(WideBox a, WideBox b)
{
    return (WideBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                     MAX(a.bottom, b.bottom)};
}

static Status find_bounds(Job *job, BoxIndex *index, Subtree tree)
{
    WideBox *bounds = &index->bounds[tree.node];
    if (tree.count <= LEAF_BOXES) {
        *bounds = index->boxes[tree.first].box;
        for (size_t i = tree.first + 1; i < tree.first + tree.count; i++)
            *bounds = around(*bounds, index->boxes[i].box);
        return job_poll(job, WORK_PER_BOX * tree.count);
    }
    Subtree first = first_half(tree), second = second_half(tree);
    TRY(find_bounds(job, index, first));
    TRY(find_bounds(job, index, second));
    *bounds = around(index->bounds[first.node], index->bounds[second.node]);
    return STATUS_OK;
}

Status box_index_init(Job *job, BoxIndex *index, IndexedBox *boxes, size_t count)
{
    *index = (BoxIndex){.boxes = boxes, .count = count};
    if (count <= LEAF_BOXES)
        return STATUS_OK;
    TRY(sort(job, boxes, count, sizeof *boxes, is_read_before));
    index->bounds = job_alloc(job, 4 * count / LEAF_BOXES, sizeof *index->bounds);
    return index->bounds ? find_bounds(job, index, (Subtree){0, 0, count}) : STATUS_NO_MEMORY;
}

void box_index_free(Job *job, BoxIndex *index)
{
    job_free(job, index->bounds);
    *index = (BoxIndex){0};
}

typedef struct {
    Job *job;
    const BoxIndex *index;
    WideBox area;
    BoxVisitor *visit;
    void *context;
} BoxSearch;

static bool overlaps(const WideBox *a, const WideBox *b)
{
    return a->top <= b->bottom && b->top <= a->bottom && a->left <= b->right && b->left <= a->right;
}

static Status visit_subtree(const BoxSearch *search, Subtree tree)
{
    const BoxIndex *index = search->index;
    if (index->bounds && !overlaps(&index->bounds[tree.node], &search->area))
        return job_poll(search->job, WORK_PER_BOX);
    if (tree.count > LEAF_BOXES) {
        TRY(visit_subtree(search, first_half(tree)));
        return visit_subtree(search, second_half(tree));
    }
    for (size_t i = tree.first; i < tree.first + tree.count; i++)
        if (overlaps(&index->boxes[i].box, &search->area))
            TRY(search->visit(search->context, index->boxes[i].id));
    return job_poll(search->job, WORK_PER_BOX * tree.count);
}

Status box_index_visit(Job *job, const BoxIndex *index, WideBox area, BoxVisitor *visit,
                       void *context)
{
    BoxSearch search = {job, index, area, visit, context};
    return visit_subtree(&search, (Subtree){0, 0, index->count});
}
