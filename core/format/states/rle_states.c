/* RLE with states: a dot for 0, A to X for 1 to 24, and then pA to yO. */
#include "core/format/states/state_files.h"

/* `prefix` may be 0. */
static Status put_run(Job *job, RlePen *pen, int64_t count, char prefix, char tag)
{
    if (count == 0)
        return STATUS_OK;
    char line_end_and_run[1 + DIGITS_MAX + 2] = "\n";
    char *start = line_end_and_run + 1;
    char *end = count > 1 ? digits_write(start, (uint64_t)count) : start;
    if (prefix)
        *end++ = prefix;
    *end++ = tag;
    size_t length = (size_t)(end - start);
    bool wraps = pen->line_length + length > RLE_LINE_MAX;
    pen->line_length = wraps ? length : pen->line_length + length;
    return buffer_append(job, pen->out, start - wraps, length + wraps);
}

static Status write_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    RlePen *pen = context;
    TRY(put_run(job, pen, start.y - pen->next.y, 0, '$'));
    TRY(put_run(job, pen, start.x - (start.y > pen->next.y ? pen->left : pen->next.x), 0, '.'));
    pen->next = (Point){start.x + length, start.y};
    int prefixes = (state - 1) / STATES_A_PREFIX;
    return put_run(job, pen, length, (char)(prefixes ? 'p' + prefixes - 1 : 0),
                   (char)('A' + (state - 1) % STATES_A_PREFIX));
}

Status rle_write_states(const PatternWriter *writer)
{
    Rect box = writer->box;
    RlePen pen = {.out = writer->out, .left = box.x, .next = {box.x, box.y}};
    TRY(cells_visit_runs(writer->job, writer->cells, box, write_run, &pen));
    TRY(put_run(writer->job, &pen, 1, 0, '!'));
    return buffer_append_string(writer->job, writer->out, "\n");
}
