#include "server/api/oranges/time_text.h"

#include "core/base/real.h"
#include "core/oranges/time_digits.h"
#include "server/base/json_digits.h"

#include <float.h>
#include <stdio.h>

enum {
    CELL_LENGTH_MAX = sizeof(Georeference){0}.no_data + 8, /* With room to scribble. */
    CELLS_A_BATCH = 64,
    QUICK_END = 99999999, /* Below it, the whole part has eight digits even when rounded up. */
};

/* `digits` are a byte each from the lowest up: two zeros, and the six decimals. */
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
    /* The first of the eight digits is the last of these zeros, or takes the place of the point. */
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

ExactText exact_text(double number)
{
    ExactText text;
    double read = 0;
    snprintf(text.string, sizeof text.string, "%.15g", number);
    if (!real_read(text_of(text.string), &read) || read != number)
        snprintf(text.string, sizeof text.string, "%.17g", number);
    return text;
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
    bool of_flow; /* Not of times. */
    char separator;
    Text empty, unreached;
} Table;

typedef struct {
    double numbers[CELLS_A_BATCH];
    uint8_t digits[16 * CELLS_A_BATCH]; /* Of each quick one: eight whole, and eight millionths. */
} Batch;

static inline bool is_quick(double number)
{
    return (number >= 1) & (number < QUICK_END);
}

/* As put_time() does, but a stage at a time for the whole batch, so that each is vectorized. */
static void find_digits(Batch *batch, size_t count)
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

static char *put_batch(char *out, Table table, const Batch *batch, size_t count)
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

static Status write_row(Job *job, Table table, size_t row, Buffer *out)
{
    const Spread *spread = table.spread;
    size_t cols = spread->field.cols;
    for (size_t done = 0; done < cols; done += CELLS_A_BATCH) {
        size_t first = row * cols + done, count = MIN(cols - done, CELLS_A_BATCH);
        Batch batch;
        for (size_t i = 0; i < count; i++)
            batch.numbers[i] =
                table.of_flow ? spread->flow[first + i] : spread_time(spread, first + i);
        find_digits(&batch, count);
        char text[CELLS_A_BATCH * CELL_LENGTH_MAX];
        size_t length = (size_t)(put_batch(text, table, &batch, count) - text);
        TRY(buffer_append(job, out, text, length - (done + count == cols)));
        TRY(job_poll(job, 8 * count));
    }
    return job_poll(job, 10);
}

static Status write_json_rows(Writer *writer, const char *name, const Spread *spread, bool of_flow)
{
    Table table = {spread, of_flow, ',', text_of("null"), text_of("-1")};
    TRY(writer_open_array(writer, name));
    for (size_t row = 0; row < spread->field.rows; row++) {
        TRY(writer_open_array(writer, NULL));
        TRY(write_row(writer->job, table, row, writer->out));
        TRY(writer_close_array(writer));
    }
    return writer_close_array(writer);
}

Status write_time_rows(Writer *writer, const char *name, const Spread *spread)
{
    return write_json_rows(writer, name, spread, false);
}

Status write_flow_rows(Writer *writer, const char *name, const Spread *spread)
{
    return write_json_rows(writer, name, spread, true);
}

static Status write_lines(Job *job, Table table, Buffer *out)
{
    for (size_t row = 0; row < table.spread->field.rows; row++) {
        TRY(write_row(job, table, row, out));
        TRY(buffer_append_string(job, out, "\n"));
    }
    return STATUS_OK;
}

Status write_times_csv(Job *job, const Spread *spread, Buffer *out)
{
    /* Readers skip a blank line, so a blank that is alone in its row has quotes. */
    Text empty = text_of(spread->field.cols == 1 ? "\"\"" : "");
    return write_lines(job, (Table){spread, false, ',', empty, text_of("-1")}, out);
}

/*
 * The input's own mark is kept, unless a time could be taken for it. But GDAL reads a raster as
 * 32-bit integers or floats, unless its mark fits neither. So times that need more get such a mark.
 */
static const char *no_data_for(const Spread *spread, const Georeference *georeference)
{
    if (spread->elapsed > 1 << FLT_MANT_DIG || (spread->elapsed > 0 && spread->elapsed < FLT_MIN))
        return "-1e+99";
    double mark = 0;
    return real_read(text_of(georeference->no_data), &mark) && mark < 0 ? georeference->no_data
                                                                        : "-9999";
}

Status write_times_asc(Job *job, const Spread *spread, const Georeference *georeference,
                       Buffer *out)
{
    const char *no_data = no_data_for(spread, georeference), *placement = georeference->placement;
    TRY(buffer_printf(job, out, "ncols %u\nnrows %u\n%sNODATA_value %s\n", spread->field.cols,
                      spread->field.rows,
                      *placement ? placement : "xllcorner 0\nyllcorner 0\ncellsize 1\n", no_data));
    return write_lines(job, (Table){spread, false, ' ', text_of(no_data), text_of(no_data)}, out);
}
