/*
 * A reply may hold a number for each of many million cells, and writing those takes longer than the
 * search that found them. So the loops here append straight to the buffer, a batch at a time.
 */
#include "server/api/oranges/spread_text.h"

#include "core/base/real.h"
#include "core/oranges/search/path.h"
#include "core/oranges/search/regions.h"
#include "core/oranges/search/time_digits.h"
#include "server/base/json_digits.h"

#include <endian.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static inline char *put(char *out, const char *string)
{
    return mempcpy(out, string, strlen(string));
}

/* Whole numbers */

/* A number's text and its comma: up to seven bytes from the lowest up, and their count on top. */
typedef uint64_t Spelling;

enum {
    LENGTH_SHIFT = 56,
    TABLE_END = 10000,      /* Numbers below this are looked up. */
    SPELLING_END = 1000000, /* Numbers below this fit a Spelling. */
    NUMBERS_A_BATCH = 8,
    NUMBERS_A_POLL = 1 << 14,
};

static Spelling spellings[TABLE_END - SPREAD_EMPTY];

/* The slow way, for any number. */
static char *put_number(char *out, int32_t number)
{
    if (number < 0)
        return stpcpy(out, number == SPREAD_EMPTY ? "null," : "-1,");
    return stpcpy(digits_write(out, (uint64_t)number), ",");
}

static void fill_spellings(void)
{
    for (int32_t number = SPREAD_EMPTY; number < TABLE_END; number++) {
        char text[DIGITS_MAX + 2] = {0};
        Spelling length = (Spelling)(put_number(text, number) - text), word = 0;
        memcpy(&word, text, sizeof word);
        spellings[number - SPREAD_EMPTY] = le64toh(word) | length << LENGTH_SHIFT;
    }
}

static inline Spelling spelling_of(int32_t number)
{
    if (__builtin_expect(number < TABLE_END, 1))
        return spellings[number - SPREAD_EMPTY];
    /* To spell 12007, take "007," from the spelling of 1007, and lay it over the comma of "12,". */
    Spelling head = spellings[number / 1000 - SPREAD_EMPTY];
    Spelling tail = (uint32_t)(spellings[1000 + number % 1000 - SPREAD_EMPTY] >> 8);
    Spelling digits = (head >> LENGTH_SHIFT) - 1;
    return (head ^ (',' ^ tail) << 8 * digits) + ((Spelling)3 << LENGTH_SHIFT);
}

/* Does all loads first. The address of each store is known late, and would delay a later load. */
static inline char *put_number_batch(char *out, const int32_t *numbers)
{
    Spelling batch[NUMBERS_A_BATCH];
    for (size_t i = 0; i < NUMBERS_A_BATCH; i++)
        batch[i] = spelling_of(numbers[i]);
    for (size_t i = 0; i < NUMBERS_A_BATCH; i++) {
        uint64_t word = htole64(batch[i]);
        memcpy(out, &word, sizeof word);
        out += batch[i] >> LENGTH_SHIFT;
    }
    return out;
}

static size_t count_at_least(const int32_t *numbers, size_t count, int32_t least)
{
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += numbers[i] >= least;
    return found;
}

char *numbers_put(char *out, const int32_t *numbers, size_t count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_spellings);
    size_t i = 0;
    if (count_at_least(numbers, count, SPELLING_END) == 0)
        for (; i + NUMBERS_A_BATCH <= count; i += NUMBERS_A_BATCH)
            out = put_number_batch(out, numbers + i);
    for (; i < count; i++)
        out = put_number(out, numbers[i]);
    return out;
}

/* Takes one pass for each digit of the longest number. The compiler vectorizes every pass. */
size_t numbers_length(const int32_t *numbers, size_t count)
{
    size_t natural = count_at_least(numbers, count, 0);
    size_t nulls = count - count_at_least(numbers, count, SPREAD_FRESH),
           fresh = count - natural - nulls;
    size_t length = nulls * strlen("null,") + fresh * strlen("-1,") + natural * strlen("0,");
    size_t longer = natural;
    for (int64_t power = 10; longer && power < INT32_MAX; power *= 10) {
        longer = count_at_least(numbers, count, (int32_t)power);
        length += longer;
    }
    return length;
}

/* Measures the text first, so that a huge reply is never copied to grow, nor written in vain. */
static Status reserve_numbers(Job *job, Buffer *out, const int32_t *numbers, size_t count,
                              size_t punctuation)
{
    size_t total = punctuation;
    for (size_t done = 0; done < count; done += NUMBERS_A_POLL) {
        size_t end = MIN(count, done + NUMBERS_A_POLL);
        total += numbers_length(numbers + done, end - done);
        TRY(job_poll(job, end - done));
    }
    return buffer_reserve(job, out, total);
}

/* The room has been reserved. The last number's comma becomes the closing bracket. */
static Status put_numbers(Job *job, Buffer *out, const int32_t *numbers, size_t count)
{
    char *p = put(buffer_end(out), "[");
    for (size_t done = 0; done < count; done += NUMBERS_A_POLL) {
        size_t end = MIN(count, done + NUMBERS_A_POLL);
        p = numbers_put(p, numbers + done, end - done);
        TRY(job_poll(job, 2 * (end - done)));
    }
    out->length = (size_t)(put(p - (count > 0), "]") - out->bytes);
    return STATUS_OK;
}

Status write_numbers(Writer *writer, const char *name, const int32_t *numbers, size_t count)
{
    TRY(writer_begin_value(writer, name));
    TRY(reserve_numbers(writer->job, writer->out, numbers, count, count ? 1 : 2));
    return put_numbers(writer->job, writer->out, numbers, count);
}

Status write_number_rows(Writer *writer, const char *name, const int32_t *numbers, GridGraph graph)
{
    Job *job = writer->job;
    size_t punctuation = (size_t)graph.rows * (graph.cols ? 2 : 3);
    TRY(writer_open_array(writer, name));
    TRY(reserve_numbers(job, writer->out, numbers, graph_size(graph), punctuation));
    for (size_t row = 0; row < graph.rows; row++) {
        TRY(writer_begin_value(writer, NULL));
        TRY(put_numbers(job, writer->out, numbers + row * graph.cols, graph.cols));
        TRY(job_poll(job, 5));
    }
    return writer_close_array(writer);
}

/* Times and other fractions */

enum {
    CELL_LENGTH_MAX = sizeof(Georeference){0}.no_data + 8, /* put_time() may write past the end. */
    CELLS_A_BATCH = 64,
    QUICK_END = 99999999, /* Below it, the whole part fits eight digits even if rounded up. */
};

/* Writes the point and the decimals, without trailing zeros. `digits` is from eight_digits(). */
static inline char *put_decimals(char *out, uint64_t digits)
{
    uint64_t text = htole64(digits >> 8 | 0x0030303030303000 | '.');
    memcpy(out, &text, sizeof text);
    return out + (digits ? 7 - __builtin_clzll(digits) / 8 : 0);
}

static inline char *put_small_time(char *out, SmallTime time)
{
    uint64_t digits = eight_digits(time.digits), text = htole64(digits | 0x3030303030303030);
    if (time.decimals == 7 && time.digits == 10000000)
        return stpcpy(out, "1");
    /* The eight digits start with a zero. If that lands on the point, the point overwrites it. */
    memset(out, '0', 16);
    char *first = out + time.decimals - 6;
    memcpy(first, &text, sizeof text);
    out[1] = '.';
    return first + 8 - __builtin_clzll(digits) / 8;
}

static inline char *put_time(char *out, double time)
{
    if (time < 1 && time >= TIME_PLAIN_MIN)
        return put_small_time(out, time_round_small(time));
    if (time < 1 && time > 0)
        return out + snprintf(out, CELL_LENGTH_MAX, "%.7g", time);
    if (time >= TIME_PLAIN_END)
        return out + snprintf(out, CELL_LENGTH_MAX, "%.16g", time);
    uint64_t millionths = time_millionths(time);
    out = put_natural(out, (uint64_t)time + millionths / 1000000);
    return put_decimals(out, eight_digits(millionths % 1000000));
}

Status write_exactly(Writer *writer, const char *name, double number)
{
    if (number == floor(number) && fabs(number) < 1e15)
        return writer_whole(writer, name, (int64_t)number);
    TRY(writer_begin_value(writer, name));
    return buffer_append_string(writer->job, writer->out, exact_text(number).string);
}

Status write_time(Writer *writer, const char *name, double time)
{
    if (time < 0)
        return writer_whole(writer, name, (int64_t)time);
    char text[CELL_LENGTH_MAX];
    TRY(writer_begin_value(writer, name));
    return buffer_append(writer->job, writer->out, text, (size_t)(put_time(text, time) - text));
}

typedef struct {
    const Spread *spread;
    Layer layer;
    char separator;
    Text empty, unreached; /* What stands for a cell without a time. */
} CellTable;

typedef struct {
    double numbers[CELLS_A_BATCH];
    uint8_t digits[16 * CELLS_A_BATCH]; /* For each: eight before the point, and eight after. */
} TimeBatch;

/* Whether find_digits() can spell it. */
static inline bool is_quick(double number)
{
    return (number >= 1) & (number < QUICK_END);
}

/* Finds the same digits as put_time(), but one stage at a time, so that each loop is vectorized. */
static void find_digits(TimeBatch *batch, size_t count)
{
    double quick[CELLS_A_BATCH];
    uint32_t eights[2 * CELLS_A_BATCH];
    uint16_t fours[4 * CELLS_A_BATCH], twos[8 * CELLS_A_BATCH];
    uint64_t quick_count = 0;
    for (size_t i = 0; i < count; i++) {
        quick[i] = is_quick(batch->numbers[i]) ? batch->numbers[i] : 0;
        quick_count += is_quick(batch->numbers[i]);
    }
    if (quick_count == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        int32_t whole = (int32_t)quick[i], millionths = (int32_t)((quick[i] - whole) * 1e6 + 0.5);
        eights[2 * i] = (uint32_t)(whole + (millionths == 1000000));
        eights[2 * i + 1] = (uint32_t)(millionths == 1000000 ? 0 : millionths);
    }
    for (size_t i = 0; i < 2 * count; i++) {
        fours[2 * i] = (uint16_t)(eights[i] / 10000);
        fours[2 * i + 1] = (uint16_t)(eights[i] % 10000);
    }
    for (size_t i = 0; i < 4 * count; i++) {
        twos[2 * i] = fours[i] / 100;
        twos[2 * i + 1] = fours[i] % 100;
    }
    for (size_t i = 0; i < 8 * count; i++) {
        batch->digits[2 * i] = (uint8_t)(twos[i] / 10);
        batch->digits[2 * i + 1] = (uint8_t)(twos[i] % 10);
    }
}

static char *put_time_batch(char *out, CellTable table, const TimeBatch *batch, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double number = batch->numbers[i];
        if (is_quick(number)) {
            uint64_t digits[2];
            memcpy(digits, batch->digits + i * sizeof digits, sizeof digits);
            out = put_decimals(put_eight_digits(out, le64toh(digits[0])), le64toh(digits[1]));
        } else if (number == 0) {
            *out++ = '0';
        } else if (number > 0) {
            out = put_time(out, number);
        } else {
            Text mark = number == SPREAD_EMPTY ? table.empty : table.unreached;
            out = mempcpy(out, mark.bytes, mark.length);
        }
        *out++ = table.separator;
    }
    return out;
}

static Status write_row(Job *job, CellTable table, size_t row, Buffer *out)
{
    const Spread *spread = table.spread;
    size_t cols = spread->graph.cols;
    for (size_t done = 0; done < cols; done += CELLS_A_BATCH) {
        size_t first = row * cols + done, count = MIN(cols - done, CELLS_A_BATCH);
        TimeBatch batch;
        for (size_t i = 0; i < count; i++)
            batch.numbers[i] = layer_value(spread, table.layer, first + i);
        find_digits(&batch, count);
        char text[CELLS_A_BATCH * CELL_LENGTH_MAX];
        size_t length = (size_t)(put_time_batch(text, table, &batch, count) - text);
        TRY(buffer_append(job, out, text, length - (done + count == cols)));
        TRY(job_poll(job, 8 * count));
    }
    return job_poll(job, 10);
}

static Status write_json_rows(Writer *writer, const char *name, const Spread *spread, Layer layer)
{
    CellTable table = {spread, layer, ',', text_of("null"), text_of("-1")};
    TRY(writer_open_array(writer, name));
    for (size_t row = 0; row < spread->graph.rows; row++) {
        TRY(writer_open_array(writer, NULL));
        TRY(write_row(writer->job, table, row, writer->out));
        TRY(writer_close_array(writer));
    }
    return writer_close_array(writer);
}

Status write_time_rows(Writer *writer, const char *name, const Spread *spread)
{
    return write_json_rows(writer, name, spread, LAYER_TIMES);
}

Status write_flow_rows(Writer *writer, const char *name, const Spread *spread)
{
    return write_json_rows(writer, name, spread, LAYER_FLOW);
}

static Status write_lines(Job *job, CellTable table, Buffer *out)
{
    for (size_t row = 0; row < table.spread->graph.rows; row++) {
        TRY(write_row(job, table, row, out));
        TRY(buffer_append_string(job, out, "\n"));
    }
    return STATUS_OK;
}

Status write_layer_csv(Job *job, const Spread *spread, Layer layer, Buffer *out)
{
    /* Readers skip a blank line, so a blank that is alone in its row has quotes. */
    Text empty = text_of(spread->graph.cols == 1 ? "\"\"" : "");
    return write_lines(job, (CellTable){spread, layer, ',', empty, text_of("-1")}, out);
}

static Status write_esri_place(Job *job, const Georeference *map, Buffer *out)
{
    if (*map->esri_lines)
        return buffer_append_string(job, out, map->esri_lines);
    ExactText width = exact_text(map->cell_width), height = exact_text(map->cell_height);
    TRY(buffer_printf(job, out, "xllcorner %s\nyllcorner %s\n", exact_text(map->left).string,
                      exact_text(map->bottom).string));
    return map->cell_width == map->cell_height
               ? buffer_printf(job, out, "cellsize %s\n", width.string)
               : buffer_printf(job, out, "dx %s\ndy %s\n", width.string, height.string);
}

Status write_layer_asc(Job *job, const Spread *spread, Layer layer, const Georeference *map,
                       Buffer *out)
{
    const char *no_data = layer_esri_no_data(spread, layer, map);
    Georeference placed = georeference_or_default(map, spread->graph.rows);
    TRY(buffer_printf(job, out, "ncols %u\nnrows %u\n", spread->graph.cols, spread->graph.rows));
    TRY(write_esri_place(job, &placed, out));
    TRY(buffer_printf(job, out, "NODATA_value %s\n", no_data));
    return write_lines(job, (CellTable){spread, layer, ' ', text_of(no_data), text_of(no_data)},
                       out);
}

/* Places, paths and regions */

/* The longest place or region, with room for what put_natural() writes past its end. */
enum { ITEM_LENGTH_MAX = 320 };

static char *put_exactly(char *out, const char *before, double number)
{
    return stpcpy(put(out, before), exact_text(number).string);
}

/* Each writes an object such as {"row":1,"col":2 and leaves it open. */
static char *put_corner(char *out, uint64_t row, uint64_t col)
{
    return put_natural(put(put_natural(put(out, "{\"row\":"), row), ",\"col\":"), col);
}

static char *put_point(char *out, MapPoint point)
{
    return put_exactly(put_exactly(out, "{\"x\":", point.x), ",\"y\":", point.y);
}

static char *put_place(char *out, const Georeference *frame, Place place)
{
    return frame ? put_point(out, georeference_centre(frame, place))
                 : put_corner(out, place.row, place.col);
}

static char *put_bounds(char *out, const Georeference *frame, Rect bounds)
{
    if (!frame) {
        out = put_corner(out, (uint64_t)bounds.y, (uint64_t)bounds.x);
        out = put_natural(put(out, ",\"rows\":"), (uint64_t)bounds.height);
        return put_natural(put(out, ",\"cols\":"), (uint64_t)bounds.width);
    }
    Georeference from_zero = {.cell_width = frame->cell_width, .cell_height = frame->cell_height};
    MapPoint size = georeference_point(&from_zero, (double)-bounds.height, (double)bounds.width);
    out = put_point(
        out, georeference_point(frame, (double)(bounds.y + bounds.height), (double)bounds.x));
    return put_exactly(put_exactly(out, ",\"width\":", size.x), ",\"height\":", size.y);
}

/* Coordinates go through printf, which is far slower than put_natural(). */
static Status append_item(Writer *writer, const char *name, const Georeference *frame,
                          const char *item, const char *end)
{
    TRY(writer_begin_value(writer, name));
    TRY(buffer_append(writer->job, writer->out, item, (size_t)(end - item)));
    return job_poll(writer->job, (uint64_t)(end - item) * (frame ? 20 : 1));
}

Status write_place(Writer *writer, const char *name, const Georeference *frame, Place place)
{
    char item[ITEM_LENGTH_MAX];
    return append_item(writer, name, frame, item, put(put_place(item, frame, place), "}"));
}

Status write_places(Writer *writer, const char *name, const Georeference *frame,
                    const Place *places, size_t count)
{
    TRY(writer_open_array(writer, name));
    for (size_t i = 0; i < count; i++)
        TRY(write_place(writer, NULL, frame, places[i]));
    return writer_close_array(writer);
}

Status write_source(Writer *writer, const Georeference *frame, Source source)
{
    char item[ITEM_LENGTH_MAX];
    char *p = put_exactly(put_place(item, frame, source.place), ",\"minute\":", source.minute);
    return append_item(writer, NULL, frame, item, put(p, "}"));
}

Status write_reached(Writer *writer, const char *name, const Georeference *frame,
                     const Spread *spread, const BitGrid *rotten)
{
    TRY(writer_open_array(writer, name));
    for (Place place = {0};; place.col++) {
        TRY(place_find_next(writer->job, rotten, &place));
        if (place.row == rotten->height)
            return writer_close_array(writer);
        char item[ITEM_LENGTH_MAX];
        char *p = put(put_place(item, frame, place), ",\"minute\":");
        p = put_time(p, spread_time_at(spread, place));
        TRY(append_item(writer, NULL, frame, item, put(p, "}")));
    }
}

const char *const path_form_names[] = {
    [PATHS_WHOLE] = "true", [PATHS_NONE] = "false", [PATHS_TURNS] = "turns", NULL};

Status write_path_as_places(Writer *writer, const Georeference *frame, const TimedPath *path)
{
    return path->length ? write_places(writer, NULL, frame, path->places, path->length)
                        : writer_null(writer, NULL);
}

/* `places` has room for the longest of the paths. */
static Status write_each_path(Writer *writer, const Spread *spread, const Place *targets,
                              size_t count, PathStyle style, Place *places)
{
    for (size_t i = 0; i < count; i++) {
        TimedPath path = {places, .minutes = spread_time_at(spread, targets[i])};
        TRY(path_measure(writer->job, spread, targets[i], &path.length));
        TRY(path_trace(writer->job, spread, targets[i], path.length, places));
        if (style.form == PATHS_TURNS)
            TRY(path_keep_turns(writer->job, spread->graph, places, &path.length));
        TRY(style.write(writer, style.frame, &path));
        TRY(job_poll(writer->job, 40));
    }
    return STATUS_OK;
}

Status write_paths(Writer *writer, const Spread *spread, const Place *targets, size_t count,
                   PathStyle style)
{
    Job *job = writer->job;
    size_t longest = 0;
    size_t least = style.write == write_path_as_places ? PLACE_LENGTH_MIN : strlen("[0,0],");
    Wide total = 0;
    for (size_t i = 0; i < count; i++) {
        size_t length = 0;
        TRY(path_measure(job, spread, targets[i], &length));
        longest = MAX(longest, length);
        total += style.form == PATHS_TURNS ? MIN(length, 2) : length;
        TRY(buffer_check_room(job, writer->out, total * least));
    }
    Place *places = job_alloc(job, longest, sizeof *places);
    if (!places)
        return STATUS_NO_MEMORY;
    Status status = write_each_path(writer, spread, targets, count, style, places);
    job_free(job, places);
    return status;
}

typedef struct {
    Writer *writer;
    const Georeference *frame;
} RegionWriter;

static Status write_region(Job *job, const Region *region, void *context)
{
    (void)job;
    const RegionWriter *to = context;
    char item[ITEM_LENGTH_MAX];
    char *p = put_natural(put(item, "{\"size\":"), region->size);
    p = put_place(put(p, ",\"first\":"), to->frame, region->first);
    p = put_bounds(put(p, "},\"bounds\":"), to->frame, region->bounds);
    return append_item(to->writer, NULL, to->frame, item, put(p, "}}"));
}

Status write_regions(Writer *writer, const char *name, const Georeference *frame,
                     const CellGrid *grid, Adjacency adjacency)
{
    TRY(writer_open_array(writer, name));
    TRY(regions_visit(writer->job, grid, adjacency, write_region, &(RegionWriter){writer, frame}));
    return writer_close_array(writer);
}

Status write_labels(Writer *writer, const char *name, const CellGrid *grid, Adjacency adjacency)
{
    GridGraph graph;
    TRY(graph_of(writer->job, &grid->ones, adjacency, &graph));
    int32_t *labels = NULL;
    Status status = regions_label(writer->job, grid, adjacency, &labels);
    if (status == STATUS_OK)
        status = write_number_rows(writer, name, labels, graph);
    job_free(writer->job, labels);
    return status;
}
