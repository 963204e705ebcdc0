#include "core/base/memo.h"
#include "core/format/pattern/pattern_writer.h"
#include "core/format/states/state_files.h"

#include <inttypes.h>

enum {
    RUN_MAX_LENGTH = 3 * (DIGITS_MAX + 2), /* Row ends, dead cells and live cells. */
    FEW_CELLS = 1 << 20,                   /* Writing so many is as quick as weighing them. */
};

/*
 * A small tree can hold more runs than any output. So before a large one is written, its runs are
 * counted from below, once for each distinct node. Whether a run carries on across a seam is not
 * known, so a node keeps apart the runs that surely start inside it.
 */
typedef struct {
    Wide all;   /* At least so many runs, were the node alone. */
    Wide inner; /* At least so many that do not touch its left edge. */
} RunCount;

static RunCount count_leaf(Leaf leaf)
{
    RunCount count = {0};
    for (int y = 0; y < LEAF_SIDE; y++) {
        unsigned starts = leaf.rows[y] & ~((unsigned)leaf.rows[y] << 1);
        count.all += __builtin_popcount(starts);
        count.inner += __builtin_popcount(starts >> 1);
    }
    return count;
}

static RunCount count_state_leaf(Leaf leaf)
{
    RunCount count = {0};
    for (int y = 0; y < BYTE_LEAF_SIDE; y++) {
        count.all += leaf.states[y][0] != 0;
        for (int x = 1; x < BYTE_LEAF_SIDE; x++)
            count.inner += leaf.states[y][x] && leaf.states[y][x] != leaf.states[y][x - 1];
    }
    count.all += count.inner;
    return count;
}

static RunCount count_side_by_side(RunCount left, RunCount right)
{
    if (left.all == 0)
        return (RunCount){right.all, right.all};
    return (RunCount){MAX(left.all + right.inner, right.all), left.inner + right.inner};
}

typedef struct {
    Job *job;
    const Tree *tree;
    bool has_states;
    Memo counts;
} RunCounter;

/* Recurses once for each level. */
static Status count_runs(RunCounter *counter, NodeId node, unsigned level, RunCount *count)
{
    enum { ALL, INNER };
    *count = (RunCount){0};
    if (node == EMPTY_NODE)
        return STATUS_OK;
    if (level == (counter->has_states ? BYTE_LEAF_LEVEL : LEAF_LEVEL)) {
        *count = counter->has_states ? count_state_leaf(tree_leaf_cells(counter->tree, node))
                                     : count_leaf(tree_leaf_cells(counter->tree, node));
        return job_poll(counter->job, 100);
    }
    if (memo_find(&counter->counts, node, ALL, &count->all) &&
        memo_find(&counter->counts, node, INNER, &count->inner))
        return STATUS_OK;
    RunCount parts[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++)
        TRY(count_runs(counter, tree_child(counter->tree, node, i), level - 1, &parts[i]));
    RunCount top = count_side_by_side(parts[NW], parts[NE]);
    RunCount bottom = count_side_by_side(parts[SW], parts[SE]);
    *count = (RunCount){top.all + bottom.all, top.inner + bottom.inner};
    TRY(memo_add(counter->job, &counter->counts, node, ALL, count->all));
    return memo_add(counter->job, &counter->counts, node, INNER, count->inner);
}

static Status check_runs_fit(Job *job, const Cells *cells, const Buffer *out)
{
    bool states = cells_format(cells) == LEAF_BYTES;
    RunCounter counter = {job, cells->tree, .has_states = states};
    RunCount runs = {0};
    Status status = count_runs(&counter, cells->root, cells->level, &runs);
    memo_free(job, &counter.counts);
    /* Each run takes a letter, and with two states another parts it from the next. */
    return status == STATUS_OK ? buffer_check_room(job, out, (states ? 1 : 2) * runs.all) : status;
}

static Status check_fits(const PatternWriter *writer)
{
    Job *job = writer->job;
    if (!writer->cells->tree)
        return STATUS_OK;
    Wide population = 0;
    TRY(cells_population_in(job, writer->cells, writer->box, &population));
    if (population <= FEW_CELLS)
        return STATUS_OK;
    if (!writer->cuts)
        return check_runs_fit(job, writer->cells, writer->out);
    Cells cropped;
    TRY(cells_crop(job, writer->cells, writer->box, &cropped));
    Status status = check_runs_fit(job, &cropped, writer->out);
    cells_free(job, &cropped);
    return status;
}

static char *put_run(RlePen *pen, char *out, int64_t count, char tag)
{
    if (count == 0)
        return out;
    size_t length = 1 + (count > 1);
    for (int64_t rest = count; rest > 9; rest /= 10)
        length++;
    if (pen->line_length + length > RLE_LINE_MAX) {
        *out++ = '\n';
        pen->line_length = 0;
    }
    /* A lone cell's digit is overwritten by its tag. */
    if (count <= 9)
        *out = (char)('0' + count);
    else
        digits_write(out, (uint64_t)count);
    out[length - 1] = tag;
    pen->line_length += length;
    return out + length;
}

static Status write_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)state;
    RlePen *pen = context;
    Buffer *buffer = pen->out;
    char spare[RUN_MAX_LENGTH];
    bool roomy = buffer->capacity - buffer->length >= RUN_MAX_LENGTH;
    char *first = roomy ? buffer_end(buffer) : spare;
    char *out = put_run(pen, first, start.y - pen->next.y, '$');
    out = put_run(pen, out, start.x - (start.y > pen->next.y ? pen->left : pen->next.x), 'b');
    out = put_run(pen, out, length, 'o');
    pen->next = (Point){start.x + length, start.y};
    if (!roomy)
        return buffer_append(job, buffer, spare, (size_t)(out - first));
    buffer->length += (size_t)(out - first);
    return STATUS_OK;
}

static Status write_runs(const PatternWriter *writer)
{
    Rect box = writer->box;
    RlePen pen = {.out = writer->out, .left = box.x, .next = {box.x, box.y}};
    TRY(cells_visit_runs(writer->job, writer->cells, box, write_run, &pen));
    return buffer_append_string(writer->job, pen.out,
                                pen.line_length < RLE_LINE_MAX ? "!\n" : "\n!\n");
}

Status rle_write(const PatternWriter *writer)
{
    Job *job = writer->job;
    Buffer *out = writer->out;
    Rect box = writer->box;
    TRY(check_fits(writer));
    TRY(buffer_printf(job, out, "#CXRLE Pos=%" PRId64 ",%" PRId64, box.x + writer->shift.x,
                      box.y + writer->shift.y));
    if (writer->generation)
        TRY(buffer_printf(job, out, " Gen=%s", decimal(writer->generation).string));
    TRY(buffer_append_string(job, out, "\n"));
    TRY(pattern_comments_write(job, writer->comments, FORMAT_RLE, out));
    TRY(buffer_printf(job, out, "x = %" PRId64 ", y = %" PRId64 ", rule = %s\n", box.width,
                      box.height, writer->rule_text.string));
    TRY(rule_states(writer->rule) > 2 ? rle_write_states(writer) : write_runs(writer));
    /* As on forums, a table that came with the pattern follows it. */
    return buffer_append(job, out, writer->rule->file.bytes, writer->rule->file.length);
}
